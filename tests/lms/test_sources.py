"""Zips and folders as people make them."""

import zipfile
from datetime import datetime

from autograder.collect.entries import folder_entries, zip_entries


def test_only_a_zip_members_real_date_is_kept(tmp_path):
    dates = {"real": (2027, 3, 9, 18, 30, 2), "default": (1980, 1, 1, 0, 0, 0), "impossible": (2027, 0, 0, 0, 0, 0)}
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        for name, date in dates.items():
            archive.writestr(zipfile.ZipInfo(name, date), "x")

    read = {entry.path.name: entry.date for entry in zip_entries(tmp_path / "class.zip", "class.zip")}

    assert read == {"real": datetime(2027, 3, 9, 18, 30, 2), "default": None, "impossible": None}
    assert [entry.date for entry in folder_entries(tmp_path)] == [None]
