"""Every size beyond which work is refused before it starts."""

WORKBOOK_ROWS = 1_048_575  # Excel's limit, less the header
GRID_ROWS = 50_000_000
RANGE_VALUES = 100_000
PAGES = 500
PLAYERS = 10  # whose stacks are valued in prize money
SHOVE_STACKS = 30  # in a shove chart
NOTE_CHARACTERS = 30_000  # of one note, which must fit a workbook's cell
QUESTIONS = 500  # in a drill
LARGEST_BETS = 1000  # of one member, listed from hand histories
OPPONENTS = 4000  # each takes four of the 16,384 columns of a sheet
OPPONENT_POINTS = 100_000  # the opponents times all the different sizes that they name
MEMBERS = 1000  # who each get a report of their own
SHEET_COLUMNS = 100  # of a chart in a workbook, which repeats them for each working
CHART_CELLS = 2_000_000
LARGEST_AMOUNT = 10**12
SMALLEST_AMOUNT = 0.0001  # but for zero
LIST_BYTES = 250 * 2**20  # a study or spot list, unpacked
LIST_CELLS = 20_000_000  # in one sheet of a spot list, from A1 to its last filled cell
LIST_COLUMNS = 16_384  # as in Excel
WORKBOOK_BYTES = 16 * 2**30  # one of our workbooks, unpacked; it is read as a stream
HISTORY_ZIP_BYTES = 4 * 2**30  # a zip of hand histories, unpacked; it is read as a stream
POKERNOW_BYTES = 50 * 2**20  # one log, which runs backwards and so is read whole
LOGO_BYTES = 10 * 2**20
LOGO_PIXELS = 40_000_000
GOOGLE_SHEETS_CELLS = 10_000_000
