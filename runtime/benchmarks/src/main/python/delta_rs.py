"""delta-rs as a contender, with Arrow in and out.

Each line of input is [method, table, arguments] and is answered with [nanoseconds, count, checksum],
or with the text of an error.
"""

import functools
import json
import operator
import os
import sys
import tempfile
import time
import traceback

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from deltalake import DeltaTable, write_deltalake

from orders import digest, digest_groups, digest_in_order, digest_lines, first_orders, orders
from shapes import PARTITIONS, first_shape_rows, shape_digest, shape_key, shape_rows

RAISE = {"unit_price": "unit_price + cast('0.01' as decimal(18, 2))"}


def timed(work, summary=lambda answer: (0, 0)):
    start = time.perf_counter_ns()
    answer = work()
    return time.perf_counter_ns() - start, *summary(answer)


def append(table, data, engine, shape=None):
    options = {"mode": "append", "engine": engine, "partition_by": PARTITIONS.get(shape)}
    return timed(lambda: write_deltalake(table, data, **options))


def faster_engine(work, time_in):
    """Tries both write engines, each in a folder of its own."""

    def trial(engine):
        with tempfile.TemporaryDirectory(dir=".") as path:
            return time_in(path, engine)

    engine = min(["pyarrow", "rust"], key=trial)
    print(f"delta-rs  {work} with its {engine} engine", file=sys.stderr)
    return engine


@functools.cache
def engine_for_rows(rows, shape=None):
    data = first_shape_rows(shape, rows) if shape else first_orders(rows)

    def quicker_of_two(path, engine):
        return min(append(f"{path}/{table}", data, engine, shape)[0] for table in range(2))

    return faster_engine(f"writes {rows:,} at a time", quicker_of_two)


@functools.cache
def engine_for_commits():
    """As they are timed: all of a run, through one handle, and past a checkpoint."""
    data = orders([0])

    def run(path, engine):
        append(path, data, engine)
        table = DeltaTable(path)
        return sum(append(table, data, engine)[0] for _ in range(150))

    return faster_engine("commits single rows", run)


@functools.lru_cache(maxsize=1)
def handle(path):
    return DeltaTable(path)


@functools.lru_cache(maxsize=1)
def dataset(path, version):
    """Kept for as long as the version stays, with the Parquet footers that it has read."""
    return handle(path).to_pyarrow_dataset()


def read(path, condition=None, columns=None):
    table = handle(path)
    table.update_incremental()
    return dataset(path, table.version()).to_table(columns, condition)


@functools.cache
def pyarrow_copy(path, shape=None):
    """The same rows as the pyarrow engine writes them: larger, but far quicker to look up by id."""
    copy = path + "-pyarrow"
    append(copy, read(path), "pyarrow", shape)
    return copy


def first_rows(rows, count, keys):
    return rows.take(pc.select_k_unstable(rows, count, keys)).sort_by(keys)


def customers(first, last):
    return f"customer_id >= {first} and customer_id <= {last}"


def merging(table, data, condition="t.id = s.id"):
    return table.merge(data, condition, source_alias="s", target_alias="t")


def upsert(path, data, condition="t.id = s.id"):
    table = handle(path)
    return timed(
        lambda: merging(table, data, condition)
        .when_matched_update_all()
        .when_not_matched_insert_all()
        .execute()
    )


class Contender:
    def __init__(self):
        self.created = set()
        self.followed = set()

    def append(self, path, rows):
        engine = engine_for_rows(rows)
        data = first_orders(rows)
        return timed(lambda: write_deltalake(path, data, engine=engine))

    def append_one(self, path, id):
        engine = engine_for_commits()
        data = orders([id])
        table = handle(path) if path in self.created else path
        self.created.add(path)
        return append(table, data, engine)

    def scan(self, path):
        return timed(lambda: read(path), lambda rows: (rows.num_rows, 0))

    def scan_anew(self, path):
        return timed(lambda: DeltaTable(path).to_pyarrow_table(), lambda rows: (rows.num_rows, 0))

    def filter(self, path, customer_id_below):
        return timed(lambda: read(path, pc.field("customer_id") < customer_id_below), digest)

    def find_by_id(self, path, id):
        copy = pyarrow_copy(path)
        return timed(lambda: read(copy, pc.field("id") == id), digest)

    def first_row(self, path):
        copy = pyarrow_copy(path)
        # Without reading ahead, which would fetch row groups that nobody needs.
        options = {"batch_readahead": 0, "fragment_readahead": 0}
        return timed(
            lambda: DeltaTable(copy).to_pyarrow_dataset().head(1, **options),
            lambda row: (1, row["id"][0].as_py()),
        )

    def quantity_by_product(self, path):
        return timed(
            lambda: read(path, columns=["product", "quantity"])
            .group_by("product")
            .aggregate([("quantity", "sum"), ([], "count_all")]),
            digest_groups,
        )

    def quantity_of(self, path, status):
        return timed(
            lambda: pc.sum(read(path, pc.field("status") == status, ["quantity"])["quantity"]),
            lambda total: (0, total.as_py()),
        )

    def top(self, path, count):
        keys = [("customer_id", "descending"), ("id", "descending")]
        return timed(lambda: first_rows(read(path), count, keys), digest_in_order)

    def ids_and_quantities(self, path):
        return timed(lambda: read(path, columns=["id", "quantity"]), digest_lines)

    def page(self, path, first, size):
        """Finds the page's last id first, so that the other columns are read for few rows."""
        copy = pyarrow_copy(path)
        unseen = pc.field("id") >= first

        def page():
            last = first_rows(read(copy, unseen, ["id"]), size, [("id", "ascending")])["id"][-1]
            return read(copy, unseen & (pc.field("id") <= last)).sort_by("id")

        return timed(page, digest_in_order)

    def finder(self, path, product, quantity_above):
        condition = (pc.field("product") == product) & (pc.field("quantity") > quantity_above)
        return timed(lambda: read(path, condition), digest)

    def count_at(self, path, version):
        return timed(
            lambda: pc.sum(DeltaTable(path, version).get_add_actions()["num_records"]),
            lambda count: (count.as_py(), 0),
        )

    def poll(self, path):
        """delta-rs has no follower, so this reads the files that are new."""
        table = handle(path)

        def read_new_files():
            table.update_incremental()
            new = set(table.files()) - self.followed
            self.followed |= new
            return pa.concat_tables(pq.ParquetFile(f"{path}/{file}").read() for file in new)

        return timed(read_new_files, digest)

    def contents(self, path):
        return timed(lambda: DeltaTable(path).to_pyarrow_table(), digest)

    def upsert(self, path, ids, revision):
        return upsert(path, orders(ids, revision))

    def raise_prices(self, path, first, last):
        table = handle(path)
        return timed(lambda: table.update(RAISE, predicate=customers(first, last)))

    def raise_price(self, path, id):
        table = handle(path)
        return timed(lambda: table.update(RAISE, predicate=f"id = {id}"))

    def delete(self, path, first, last):
        table = handle(path)
        return timed(lambda: table.delete(customers(first, last)))

    def replace(self, path, first, last, ids, revision):
        table = handle(path)
        data = orders(ids, revision)
        options = {"mode": "overwrite", "predicate": customers(first, last), "engine": "rust"}
        return timed(lambda: write_deltalake(table, data, **options))

    def merge(self, path, ids, revision):
        """The conditions exclude each other, as this version tries updates before deletes."""
        table = handle(path)
        data = orders(ids, revision)
        return timed(
            lambda: merging(table, data)
            .when_matched_delete("s.status = 'CANCELLED'")
            .when_matched_update_all("s.status != 'CANCELLED' and s.quantity > 50")
            .when_not_matched_insert_all()
            .execute()
        )

    def revisions(self, path, id):
        states = (pc.field("id") == id) & (pc.field("_change_type") != "update_preimage")
        return timed(lambda: DeltaTable(path).load_cdf(1).read_all().filter(states), digest)

    def diff(self, path, first, last):
        """delta-rs has no diff, so this pairs the rows of both versions by id."""

        def differing_rows():
            old, new = (DeltaTable(path, version).to_pyarrow_table() for version in (first, last))
            old = old.take(pc.index_in(new["id"], old["id"]))
            same = (
                pc.coalesce(pc.equal(before, after), pc.and_(before.is_null(), after.is_null()))
                for before, after in zip(old.columns, new.columns)
            )
            return new.filter(pc.invert(functools.reduce(pc.and_, same)))

        return timed(differing_rows, digest)

    def restore(self, path, version):
        return timed(lambda: DeltaTable(path).restore(version))

    def compact(self, path):
        return timed(lambda: DeltaTable(path).optimize.compact())

    def z_order(self, path, file_size):
        columns = ["customer_id", "quantity"]
        return timed(lambda: DeltaTable(path).optimize.z_order(columns, target_size=file_size))

    def vacuum(self, path):
        return timed(
            lambda: DeltaTable(path).vacuum(0, dry_run=False, enforce_retention_duration=False)
        )

    def changes(self, path, first, last):
        return timed(
            lambda: DeltaTable(path).load_cdf(first, last).read_all(),
            lambda rows: digest(rows.filter(pc.field("_change_type") == "update_postimage")),
        )

    def history(self, path):
        return timed(lambda: DeltaTable(path).history(), lambda commits: (len(commits), 0))

    def list_files(self, path):
        def list_in_new_handle():
            table = DeltaTable(path)
            return table, table.files()

        def summary(listed):
            table, files = listed
            return len(files), pc.sum(table.get_add_actions()["size_bytes"]).as_py()

        return timed(list_in_new_handle, summary)

    def append_shape(self, path, shape, rows):
        engine = engine_for_rows(rows, shape)
        table = handle(path) if os.path.exists(path) else path
        if table is not path and shape == "nested":
            engine = "pyarrow"  # The other one cannot add to a table that has a map.
        return append(table, first_shape_rows(shape, rows), engine, shape)

    def find_in_shape(self, path, shape, number):
        table = path if shape == "spark" else pyarrow_copy(path, shape)
        row = shape_rows(shape, [number])
        parts = (pc.field(name) == row[name][0] for name in shape_key(shape))
        condition = functools.reduce(operator.and_, parts)
        return timed(lambda: read(table, condition), shape_digest)

    def upsert_shape(self, path, shape, numbers, revision):
        condition = " and ".join(f"t.{name} = s.{name}" for name in shape_key(shape))
        return upsert(path, shape_rows(shape, numbers, revision), condition)

    def shape_contents(self, path):
        return timed(lambda: DeltaTable(path).to_pyarrow_table(), shape_digest)


if __name__ == "__main__":
    contender = Contender()
    for line in sys.stdin:
        method, path, arguments = json.loads(line)
        try:
            reply = getattr(contender, method)(path, *arguments)
        except Exception:
            reply = traceback.format_exc()
        print(json.dumps(reply), flush=True)
    # Arrow's threads may still be reading through Python, which can hang an orderly exit.
    os._exit(0)
