from datetime import date

import numpy as np

from hoopcast.model.wording.spreadsheet import csv_text


def test_cells_are_written_alike_among_numbers_and_among_text():
    numbers = [3, None, -0.12345678, True, np.float64(2.5)]
    assert csv_text([numbers, [*numbers, "=1+1", "A, B", date(2030, 1, 2)], []]).splitlines() == [
        "3,,-0.123457,1,2.5",
        '3,,-0.123457,1,2.5,\'=1+1,"A, B",2030-01-02',
        "",
    ]
