import string

from draw_letter_shapes import forms_of

from reviewdesk.paper.hidden.shapes import distance_to, nearest_letter


def test_the_stored_shapes_are_those_that_the_script_draws():
    """Roughly, since each system has its own Times and Helvetica."""
    for letter in string.ascii_lowercase:
        assert max(distance_to(shape, letter) for shape in forms_of(letter)) < 0.15


def test_they_tell_letters_apart():
    for letter in "aegkmswz":
        assert nearest_letter(next(forms_of(letter)))[1] == letter
