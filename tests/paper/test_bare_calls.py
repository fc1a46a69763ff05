import ctypes
from array import array

import pytest

from reviewdesk.paper import bare_calls as bare


@pytest.mark.parametrize("count", [0, 1, 511, 512, 513, 1500])
def test_each_record_is_gathered_in_order_and_one_that_is_not_written_stays_blank(count):
    def fill(number, first, second):
        if number % 3:
            for place, value in (first, number), (second, -number):
                ctypes.memmove(place, array("d", [value]).tobytes(), 8)

    blank = array("d", [0.5, 0.5]).tobytes()
    gathered = bare.gathered(fill, range(count), blank=blank, pointers=2)
    expected = [each for n in range(count) for each in ((n, -n) if n % 3 else (0.5, 0.5))]
    assert array("d", bytes(gathered)).tolist() == expected
