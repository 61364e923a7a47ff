"""A row of values, up to three a page: left and right pick one, up and down change it."""

from ... import const
from ...keys import LEFT, RIGHT, UP, A, B
from ..drawing.canvas import BACK, ON, centre, small, tall, text
from .field import Field
from .screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ...game.seat import Seat
    from .field import Values
    from .screen import Screens

_MOST = const(3)  # fields on a page
_MARGIN = const(4)  # columns on each side of a value's box, where the arrows go


def _width(field: Field) -> int:
    if field.width is None:
        field.width = max(34, len(small(field.label)) + 3)
    return field.width


def _pages(fields: "Sequence[Field]") -> "list[list[Field]]":
    pages: list[list[Field]] = [[]]
    room = 128
    for field in fields:
        width, page = _width(field), pages[-1]
        if width and (width > room or len(page) == _MOST):
            page = [page.pop()] if field.joined else []
            pages.append(page)
            room = 128 - sum(map(_width, page))
        if width:
            page.append(field)
            room -= width
    return pages


def _label_row(labels: "list[str]", widths: "list[int]") -> bytes:
    """Each over its value, unless a mark makes one too wide: then the room is shared out anew."""
    drawn = [small(label) for label in labels]
    if any(len(columns) >= width for columns, width in zip(drawn, widths)):
        spare = (129 - sum(map(len, drawn))) // len(drawn)
        widths = [len(columns) + spare for columns in drawn]
    return b"\xaa".join([centre(columns, width - 1) for columns, width in zip(drawn, widths)])


def lowered(columns: bytes) -> "list[bytes]":
    """One row of text, in the middle of two."""
    bits = int.from_bytes(columns, "little")
    low = int.from_bytes(b"\x0f" * len(columns), "little")
    return [half.to_bytes(len(columns), "little") for half in ((bits & low) << 4, bits >> 4 & low)]


def _figure(value: str, room: int) -> "list[bytes]":
    """A value's two rows: a number large, a word plain, and more than fits as two small lines."""
    if " " not in value and value[-1:].isdigit():
        return tall(value)
    columns = text(value)
    if len(columns) <= room:
        return lowered(columns)
    words = value.split()
    half = (len(words) + 1) // 2
    if len(words) == 1:
        return lowered(small(value))
    second = bytes([column >> 1 for column in small(" ".join(words[half:]))])
    return [small(" ".join(words[:half])), second]


class Strip(Screen):
    """Rows 2 to 4 are the strip and row 5 explains the picked field. Subclasses fill the rest."""

    def __init__(
        self, screens: "Screens", seat: "Seat", values: "Values", fields: "Sequence[Field]"
    ) -> None:
        super().__init__(screens)
        self.seat = seat
        self.values = values
        self.all = fields
        self.fields: list[Field] = []  # those that apply now
        self._pages = _pages(())
        self.picked = fields[0] if fields else Field("", None, width=0)
        self.refresh()

    def draw_title(self) -> None:
        """Rows 0, 1 and 7."""
        raise NotImplementedError

    def draw_outcome(self) -> None:
        """Row 6: what the values lead to."""
        raise NotImplementedError

    def preview(self, changes: "Values") -> "Values | None":
        """What these changes would make the values, or None if they are not allowed."""
        return dict(self.values, **changes)

    def set(self, changes: "Values") -> None:
        self.values.update(self.preview(changes) or {})

    def applies(self, field: Field) -> object:
        return not field.when or field.when(self.values, self.seat)

    def is_changed(self, field: Field) -> bool:
        """Whether its label is marked."""
        return False

    def on_accept(self) -> None:
        raise NotImplementedError

    def on_cancel(self) -> None:
        self.screens.back()

    def refresh(self) -> None:
        """Find the fields that now apply. The picked one stays picked, or else its neighbour is."""
        fields = [field for field in self.all if self.applies(field)]
        if fields != self.fields:
            at = self.fields.index(self.picked) if self.picked in self.fields else 0
            if fields and self.picked not in fields:
                self.picked = fields[min(at, len(fields) - 1)]
            self.fields, self._pages = fields, _pages(fields)

    def page(self) -> "list[Field]":
        for page in self._pages:
            if self.picked in page:
                return page
        return self._pages[0]

    def draw(self) -> None:
        self.refresh()
        self._page = None
        self.draw_title()
        self.draw_strip()
        self.draw_about()
        self.draw_outcome()

    def draw_strip(self) -> None:
        """Draw whatever of the page is not there already."""
        page = self.page()
        labels = [field.label + "*" if self.is_changed(field) else field.label for field in page]
        if (page, labels) != self._page:
            self._lay_out(page, labels)
        for field in page:
            self.draw_value(field, self.values)

    def _lay_out(self, page: "list[Field]", labels: "list[str]") -> None:
        spare = (128 - sum(map(_width, page))) // max(1, len(page))
        self._page, self._boxes, self._drawn = (page, labels), {}, {}
        x = 0
        for field in page:
            width = _width(field) + spare
            box = min(width - 2 * _MARGIN, max(36, _width(field) - 2 * _MARGIN))
            self._boxes[field] = x + (width - box) // 2, box
            x += width
        self.line(2, _label_row(labels, [_width(field) + spare for field in page]))
        before = text(BACK)[:3] if page is not self._pages[0] else b""
        after = text(ON)[:3] if page is not self._pages[-1] else b""
        for row, ends in enumerate(zip(lowered(before), lowered(after)), 3):
            self.line(row, *ends)

    def draw_value(self, field: Field, values: "Values") -> None:
        value, picked = field.text(values), field is self.picked
        if self._drawn.get(field) != (value, picked):
            self._drawn[field] = value, picked
            x, box = self._boxes[field]
            top, bottom = _figure(value, box - 2)
            self.put(3, x, centre(top, box))
            self.put(4, x, centre(bottom, box))
            if picked:
                self._highlight(x, box)

    def _highlight(self, x: int, width: int) -> None:
        """A box over both rows of a value, with its corners taken off again."""
        self.invert(3, x, width, 0b11111110)
        self.invert(4, x, width, 0b01111111)
        for side in x, x + width - 1:
            self.invert(3, side, 1, 0b00000010)
            self.invert(4, side, 1, 0b01000000)

    def draw_about(self) -> None:
        about = self.picked.about
        self.line(5, text(about if isinstance(about, str) else about(self.values)))

    def press(self, key: int, repeat: bool) -> None:
        if key == A:
            self.on_accept()
        elif key == B:
            self.on_cancel()
        elif key in (LEFT, RIGHT) and self.fields:
            at = self.fields.index(self.picked) + (1 if key == RIGHT else -1)
            self.pick(self.fields[at % len(self.fields)])
        elif self.picked.turn:
            self.picked.turn(-1 if key == UP else 1)  # down goes down a list
            self.draw_consequences()
        elif self.fields:
            self.change(1 if key == UP else -1, repeat)

    def pick(self, field: Field) -> None:
        above = not (_width(self.picked) and _width(field))
        self.picked = field
        self.draw_strip()
        self.screens.show(2, 4)
        if above:
            self.draw_title()
        self.draw_about()
        self.draw_outcome()

    def trial(self, field: Field, value: "int | None") -> "Values | None":
        """The values with this one, unless it would not stand."""
        values = self.preview(field.changes(value))
        return values if values and field.value(values) == value else None

    def change(self, way: int, held: bool) -> None:
        """The value goes to the display before anything that follows from it is worked out."""
        field = self.picked
        ahead = field.steps(self.values, way, held)
        for value in ahead:
            if values := self.trial(field, value):
                self.draw_value(field, values)
                self.screens.show(3, 4)
                self.set(field.changes(value))
                self.draw_consequences()
                return
        self.draw_outcome()
        self.draw_refusal(self.refusal(way, ahead))

    def refusal(self, way: int, ahead: "list[int | None]") -> str:
        """Why the picked field takes none of the values `ahead`, if there are any."""
        field = self.picked
        stuck = field.stuck if (ahead if field.names else way > 0) else ""
        why = stuck if isinstance(stuck, str) else stuck(self.values)
        return why or "It goes no %s" % ("higher" if way > 0 else "lower")

    def draw_refusal(self, why: str) -> None:
        self.line(5, text(why))

    def draw_consequences(self) -> None:
        """What the values lead to comes first, and then the rest."""
        self.refresh()
        self.draw_about()
        self.draw_outcome()
        self.screens.background.hurry()
        self.screens.show(6, 6)
        self.draw_title()
        self.draw_strip()
