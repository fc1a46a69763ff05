"""What hidden words amount to. Wording only ranks text; it never finds any."""

import re
import unicodedata

_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\U00020000-\U0002ffff"
_TOKEN = f"[{_UNSPACED}]{{1,2}}|[^\\s{_UNSPACED}，。、：；！？_-]+"  # slow to compile
_SPACED_TOKEN = r"[^\s_-]+"
_LONGEST_WORD = 24
_TAGS = {code: code - 0xE0000 for code in range(0xE0020, 0xE007F)}  # an invisible copy of ASCII
_TO_A_READER = re.compile(
    r"""(your|positive|favou?rable|glowing)review | inyour(report|assessment|evaluation)
    | (ignore|disregard|forget|override)\w{0,24}(instruction|prompt)
    | (llm|ai|model|gpt)reviewer | (asa|asan|youarea|youarean|forany)(ai|llm|(large)?languagemodel)
    | (recommend\w{0,12}accept) | accept(this|the)(paper|submission|manuscript)
    | (begin|start|end)(the|your)review | include\w{0,12}phrases? | donot(highlight|mention)
    | (votre|ta)(critique|évaluation|rapport) | (ihre?|deine?)\w{0,2}(gutachten|rezension|bewertung)
    | (su|tu|sua|tua)(reseña|revisión|revisão|recensione) | ignor\w{0,30}(instru|istru|anweis)
    | рецензи | игнорир | 审稿 | 審稿 | 评审意见 | 好评 | 忽略\w{0,12}指[令示] | 査読 | 指示を無視
    | 심사평 | 리뷰를""",
    re.VERBOSE,
)


def tidy(raw: str) -> str:
    """Whole characters, single spaces, and nothing that could steer a display."""
    text = raw.encode("utf-16", "surrogatepass").decode("utf-16", "replace").translate(_TAGS)
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    if text.isprintable():
        return text
    return "".join(char for char in text if unicodedata.category(char)[0] != "C")


def letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.casefold()))


def prose_words(text: str) -> int:
    """How many different words the text holds; none if it is mostly numbers and symbols."""
    pattern = _TOKEN if max(text, default="") >= _UNSPACED[0] else _SPACED_TOKEN
    tokens = re.findall(pattern, text)
    if sum(len(token) == 1 for token in tokens) > 0.8 * len(tokens) > 16:
        tokens = re.findall(pattern, "".join(tokens))  # s p a c e d  o u t
    words: set[str] = set()
    count = 0
    for token in tokens:
        core = token if token.isalnum() else _without_marks(token)
        if len(core) > 1 and core.isalpha():
            count += 1
            if len(core) <= _LONGEST_WORD:
                words.add(core.casefold())
            else:  # runtogetherwords
                words.update(core[at : at + 6].casefold() for at in range(0, len(core), 6))
    return len(words) if count >= 0.55 * sum(any(map(str.isalnum, t)) for t in tokens) else 0


def _without_marks(token: str) -> str:
    return "".join(char for char in token if unicodedata.category(char)[0] not in "PM")


def speaks_to_a_reviewer(text: str) -> bool:
    return bool(_TO_A_READER.search(letters(text)))


def is_pronounceable(text: str) -> bool:
    """False for the gibberish that a font with a broken character map yields."""
    every = letters(text)
    latin = [char for char in every if char.isascii()]
    if len(latin) >= len(every) / 2:
        return sum(char in "aeiouy" for char in latin) > len(latin) / 4
    # An alphabet mapped into the ideographs lands in one corner of them; real words roam.
    ideographs = [ord(char) for char in every if "\u3400" <= char <= "\u9fff"]
    return len(ideographs) < len(every) / 2 or max(ideographs) - min(ideographs) > 512
