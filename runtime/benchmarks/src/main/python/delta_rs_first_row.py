"""Prints the id of a table's first row, read with delta-rs."""

import os
import sys

from deltalake import DeltaTable

# Without reading ahead, which would fetch row groups that nobody needs.
row = DeltaTable(sys.argv[1]).to_pyarrow_dataset().head(1, batch_readahead=0, fragment_readahead=0)
print("first row", row["id"][0].as_py(), flush=True)
# Arrow's threads may still be reading through Python, which can hang an orderly exit.
os._exit(0)
