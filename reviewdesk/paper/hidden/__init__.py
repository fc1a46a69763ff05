"""Text that a program reads and a person does not see. Importing this loads no PDF library."""

from reviewdesk.paper.hidden.finding import HiddenText, How

__all__ = ["HiddenText", "How"]
