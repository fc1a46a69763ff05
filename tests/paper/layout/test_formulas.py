"""Scripts, fractions and operators in quotations."""

from pathlib import Path

import pytest
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from reviewdesk.paper.fidelity import quoting_caveat
from reviewdesk.paper.layout import jobs
from tests.support.laid_out import lay_out, lines_paper, only
from tests.support.raw_pdf import RawPdf


def scripted(path, line):
    """Pieces are parted by "|", and start with "^" or "_" to be raised or lowered."""
    rises = {"^": 4, "_": -2}
    pieces = [(p[1:], 7, rises[p[0]]) if p[0] in rises else (p, 10, 0) for p in line.split("|")]
    return lines_paper(path, [pieces])


@pytest.mark.parametrize(
    ("line", "quote"),
    [
        ("fed with |^13|C and CO|_2| daily", "fed with ¹³C and CO₂ daily"),
        (
            "free Ca|^2+| in each x|_i| of 4 pixels|^2| here",
            "free Ca²⁺ in each xᵢ of 4 pixels² here",
        ),
        ("kept at 25|^o|C until the 3|^rd| day", "kept at 25°C until the 3rd day"),
        ("in 18%|^7| (SIH)|^18| at 95 mg/dL|^3,6| or", "in 18% (SIH) at 95 mg/dL or"),
        ("as was shown.|^12| Cells grew", "as was shown. Cells grew"),
    ],
)
def test_scripts_are_kept_and_found_as_typed(tmp_path, line, quote):
    paper = scripted(tmp_path / "p.pdf", line)
    passage = only(paper, quote.translate(str.maketrans("¹³₂²⁺ᵢ", "1322+i")))
    assert passage.quote == quote
    assert not quoting_caveat(paper, passage)


def test_a_script_that_cannot_be_written_is_pointed_out(tmp_path):
    paper = scripted(tmp_path / "p.pdf", "the weights W|_Q| are then frozen")
    assert "lost its shape" in quoting_caveat(paper, only(paper, "weights WQ are"))
    assert not quoting_caveat(paper, only(paper, "then frozen"))


def test_a_fraction_is_not_read_as_one_number(tmp_path):
    canvas = Canvas(str(tmp_path / "p.pdf"))
    pieces = (
        ("by a factor", 90, 0, 10),
        ("1", 137, 4, 7),
        ("3", 137, -3.5, 7),
        ("or so", 144, 0, 10),
    )
    for text, x, rise, size in pieces:
        canvas.setFont("Times-Roman", size)
        canvas.drawString(x, 600 + rise, text)
    canvas.save()
    paper = lay_out(tmp_path / "p.pdf")
    assert paper.passage(0, len(paper.text)).quote == "by a factor 1/3 or so"


def in_font(path, font, content):
    pdf = RawPdf()
    plain = "<< /Type /Font /Subtype /Type1 /BaseFont /Times-Roman >>"
    fonts = f"<< /Font << /T {plain} /Pi << /Type /Font {font(pdf)} >> >> >>"
    pdf.page(f"BT /T 10 Tf 90 600 Td {content} ET", resources=fonts)
    return lay_out(pdf.save(path)).text


def test_an_accent_makes_no_space(tmp_path):
    content = r"[(o conte) -166 (\302) 499 (udo todo)] TJ"
    assert in_font(tmp_path / "p.pdf", lambda _: "", content) == "o conteúdo todo"


@pytest.mark.parametrize(
    ("name", "sign"),
    [("less", "<"), ("greater", ">"), ("equal", "="), ("plus", "+"), ("comma", ",")],
)
def test_an_operator_is_read_by_its_shape(tmp_path, name, sign):
    def font(pdf):
        cmap = pdf.add("", "begincmap 1 beginbfchar <41> <002c> endbfchar endcmap")
        encoding = f"/Encoding << /Differences [65 /{name}] >> /ToUnicode {cmap}"
        return f"/Subtype /Type1 /BaseFont /AdvPS586B {encoding}"

    content = "(with p ) Tj /Pi 10 Tf (A) Tj /T 10 Tf ( .001) Tj"
    assert in_font(tmp_path / "p.pdf", font, content) == f"with p {sign} .001"


@pytest.mark.parametrize(("named", "is_loaded"), [(b"H9273", True), (b"T_h", False)])
def test_pypdf_is_asked_only_about_an_embedded_font_with_a_known_name(
    tmp_path, monkeypatch, named, is_loaded
):
    def font(pdf):
        program = Path(TTFont("Vera", "Vera.ttf").face.filename).read_bytes()
        for name in b"parenleft parenright bracket braceleft braceright summation".split():
            program = program.replace(name, name.upper())
        for name in b"product integral radical Omega Delta".split():
            program = program.replace(name, name.upper())
        file = pdf.add("", program + named)
        described = f"/FontDescriptor << /Flags 4 /FontName /Signs /FontFile2 {file} >>"
        encoding = f"/Encoding << /Differences [4 /{named.decode()}] >> /FirstChar 4 /Widths [500]"
        return f"/Subtype /TrueType /BaseFont /Signs {encoding} /LastChar 4 {described}"

    asked = []
    monkeypatch.setattr(jobs, "named_glyphs", lambda *_: asked.append(1) or {})
    in_font(tmp_path / "p.pdf", font, r"(we found ) Tj /Pi 10 Tf (\004) Tj /T 10 Tf ( so) Tj")
    assert bool(asked) == is_loaded


def test_a_glyph_is_read_by_its_name(tmp_path):
    font = "/Subtype /Type1 /BaseFont /MathematicalPi-One /Encoding << /Differences [4 /H9273] >>"
    content = r"(we found ) Tj /Pi 10 Tf (\0042) Tj /T 10 Tf ( to be small) Tj"
    assert in_font(tmp_path / "p.pdf", lambda _: font, content) == "we found χ2 to be small"
