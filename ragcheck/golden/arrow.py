"""Parquet files and saved Hugging Face datasets. Reading them touches neither the network nor a cache."""

import glob
import tempfile
from pathlib import Path
from typing import Any

from pydantic_core import from_json, to_json

from ragcheck.errors import RagcheckError
from ragcheck.files.read import refuse_oversize
from ragcheck.golden.rows import Row, Table, refuse_too_many
from ragcheck.records.case import Origin


def is_saved_dataset(path: Path) -> bool:
    saved = (path / "state.json").is_file() and (path / "dataset_info.json").is_file()
    return saved or (path / "dataset_dict.json").is_file()


def read_arrow(path: Path, name: str) -> list[Table]:
    import datasets
    import pyarrow.parquet

    datasets.disable_progress_bars()
    datasets.logging.set_verbosity(datasets.logging.CRITICAL)
    try:
        if path.is_dir():
            refuse_oversize(path, sum(part.stat().st_size for part in path.rglob("*.arrow")))
            saved = datasets.load_from_disk(str(path.resolve()), keep_in_memory=True)
            splits = (
                {f"{name}/{key}": saved[key] for key in saved} if isinstance(saved, dict) else {name: saved}
            )
            return [_table(split, split_name) for split_name, split in splits.items()]
        about = pyarrow.parquet.read_metadata(path)
        refuse_too_many(about.num_rows, name)
        refuse_oversize(
            path, sum(about.row_group(group).total_byte_size for group in range(about.num_row_groups))
        )
        if not about.num_rows:
            return []
        with tempfile.TemporaryDirectory() as cache:
            pattern = glob.escape(str(path.resolve()))
            return [
                _table(datasets.Dataset.from_parquet(pattern, cache_dir=cache, keep_in_memory=True), name)
            ]
    except (OSError, ValueError, KeyError, datasets.exceptions.DatasetsError) as error:
        raise RagcheckError(f"Cannot read {name}: {error}") from error


def _table(dataset: Any, name: str) -> Table:
    refuse_too_many(len(dataset), name)
    # By way of JSON, dates become text and NaN becomes null.
    rows = from_json(to_json(dataset.data.to_pylist(), inf_nan_mode="null", bytes_mode="hex"))
    for column, feature in dataset.features.items():
        if hasattr(feature, "int2str"):  # class labels are stored as numbers
            for row in rows:
                row[column] = dict(enumerate(feature.names)).get(row[column])
    return Table(name, [Row(row, Origin(file=name, line=number)) for number, row in enumerate(rows, 1)])
