/** What code imports as `footnote`. The bot's own spreadsheet reader does the work. */
export const FOOTNOTE = `
import json, sys
from _files import Refused, call, locate


class Row(dict):
    __slots__ = ()

    def __missing__(self, column):
        raise KeyError(f'No column {column!r}. The columns are {list(self)}.')


class Table(list):
    """A list of dicts, one for each row, with .columns, .title, .notes and .sheets (the names of all sheets)."""


def read_table(path, sheet=None):
    """The rows of a CSV, TSV or XLSX file, with numbers as numbers. sheet is a name, or a position from 0."""
    try:
        lines = b''.join(call('tables', locate(path))).split(b'\\n')
    except Refused as refusal:
        raise ValueError(str(refusal)) from None
    sheets = json.loads(lines[0])
    names = [about['name'] for about in sheets]
    if sheet not in [None, *names, *range(len(names))]:
        raise ValueError(f'{path} has no sheet {sheet!r}. Its sheets are {names}.')
    position = names.index(sheet) if sheet in names else sheet or 0
    about = sheets[position]

    table = Table()
    table.columns, table.title, table.notes, table.sheets = about['header'], about.get('title'), about['notes'], names
    for line in lines[1:]:
        if line.startswith(b'[%d,' % position):
            table.extend(Row(zip(table.columns, cells)) for cells in json.loads(line)[1])
    if sheet is None and len(names) > 1:
        table.notes.append(f'This is the first of the sheets {names}. Choose another with sheet=.')
    # Printed, since code seldom thinks to look at them and they can change what a figure means.
    for note in table.notes:
        print(f'Note on {path}: {note}', file=sys.stderr)
    return table
`;
