"""label_parquet.py SCHEDULER SOURCE TARGET: adds `distance` to a Parquet data set's `board`.

Each of Dask's workers needs the tilebase package. One that is lost costs only its partitions.
"""

import sys

import dask.dataframe
import dask.distributed
import pandas
import tilebase


def label(part: pandas.DataFrame) -> pandas.DataFrame:
    return part.assign(distance=tilebase.distances(part["board"]))


def main(scheduler: str, source: str, target: str) -> None:
    with dask.distributed.Client(scheduler):
        boards = dask.dataframe.read_parquet(source)
        columns = boards.head(0).assign(distance=0.0)
        boards.map_partitions(label, meta=columns).to_parquet(target)


if __name__ == "__main__":
    main(*sys.argv[1:])
