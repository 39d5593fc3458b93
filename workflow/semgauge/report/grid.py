"""A table's cells as the page shows them, and what each column is to its styles."""

from itertools import takewhile

from semgauge.io.latex import is_number, key_columns, latex_table

_NAME_NO_ROW = ("rank", "namespace", "round")
_SHORT, _LONG = 12, 45  # characters


class Grid:
    def __init__(self, header: list[str], rows: list[list[str]]) -> None:
        self.header, self.rows, self.latex = header, rows, latex_table(header, rows)
        self._columns = [[row[place] for row in rows] for place in range(len(header))]
        self.classes = list(map(_kind, self._columns))
        # The naming column stays in view when the table scrolls.
        self.naming = next((n for n, name in enumerate(header) if name not in _NAME_NO_ROW), 0)
        self.also_naming = self._also_naming() if header else []
        for place in range(len(header)):
            if place == self.naming:
                self.classes[place] += " naming"
            elif place in self.also_naming:
                self.classes[place] += " also-naming"

    def _also_naming(self) -> list[int]:
        """Where one name does not tell rows of scores apart, a phone puts the others under it."""
        has_numbers = [kind in ("number", "interval") for kind in self.classes]
        leading = list(takewhile(lambda place: not has_numbers[place], range(len(self.header))))
        has_scores = any(
            "." in cell
            for cells, is_numeric in zip(self._columns, has_numbers, strict=True)
            if is_numeric
            for cell in cells
        )
        if not has_scores or self.naming not in leading:
            return []
        places = [self.naming, *(place for place in leading if place != self.naming)]
        return [places[key] for key in key_columns([self._columns[n] for n in places]) if key]


def _kind(cells: list[str]) -> str:
    if all(map(is_number, cells)):
        return "interval" if any("(" in cell for cell in cells) else "number"
    longest = max(map(len, cells))
    return "short" if longest <= _SHORT else "text" if longest <= _LONG else "long"
