"""From the glyphs on the pages to a Paper. All of this runs in a worker."""

from reviewdesk.postponing import import_without

import_without("msgspec", "typing_extensions")  # which, with `inspect`, delays each worker by 10 ms
