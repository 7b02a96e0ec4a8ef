"""The rows of Shapes.java and the checksum of Checksums.java, in Arrow."""

import functools

import numpy as np
import pyarrow as pa

from orders import PRIME, hashes, longs, orders, text

NARROW = ["product", "quantity", "unit_price"]


def uuids(n):
    halves = np.stack([hashes(n), hashes(~n)], axis=1).astype(">i8").tobytes()
    digits = np.frombuffer(halves.hex().encode(), np.uint8).reshape(-1, 32)
    keys = np.insert(digits, [8, 12, 16, 20], ord("-"), axis=1).tobytes()
    ids = pa.Array.from_buffers(pa.binary(36), len(n), [None, pa.py_buffer(keys)])
    return ids.cast(pa.binary()).cast(pa.string())


def uuid(n, revision):
    return orders(n, revision).set_column(0, "id", uuids(n))


def narrow(n, revision, **keys):
    rows = orders(n, revision)
    return pa.table(keys | {name: rows[name] for name in NARROW})


def composite(n, revision):
    return narrow(n, revision, order_id=n // 4, line=(n % 4).astype(np.int32))


def partitions(n, revision):
    days = pa.array((20_000 + n % 365).astype(np.int32), pa.date32())
    return narrow(n, revision, id=n, day=days)


def mutable(n, revision):
    return narrow(n, revision, id=n)


def wide(n, revision):
    def column(c):
        h = hashes(100 * n + c)
        if c % 3 == 0:
            return text("value-", pa.array(h % 100))
        return h + revision if c % 3 == 1 else (h % 1000).astype(np.int32)

    return pa.table({"id": n} | {f"c{c}": column(c) for c in range(1, 100)})


@functools.cache
def words():
    return " ".join(f"{word:x}" for word in hashes(np.arange(200_000)) % 5000 * 7919)


def article(n, revision):
    bodies = [words()[start : start + 1000] for start in hashes(n) % 1_000_000]
    return pa.table({"id": n, "revision": np.full(len(n), revision, np.int32), "body": bodies})


def basket(n, revision):
    h = hashes(n)
    ends = np.concatenate([[0], np.cumsum(h % 5)])
    places = np.arange(ends[-1]) - np.repeat(ends[:-1], h % 5)
    products = text("product-", pa.array((np.repeat(h, h % 5) >> (8 + places)) % 1000))
    items = pa.StructArray.from_arrays(
        [products, (1 + places).astype(np.int32)], ["product", "quantity"]
    )
    totals = pa.MapArray.from_arrays(
        np.arange(0, 2 * len(n) + 1, 2, np.int32),
        pa.array(["net", "tax"]).take(np.tile([0, 1], len(n))),
        np.stack([h % 100_000, h % 1000], axis=1).ravel(),
    )
    return pa.table(
        {
            "id": n,
            "revision": np.full(len(n), revision, np.int32),
            "items": pa.ListArray.from_arrays(ends.astype(np.int32), items),
            "totals": totals,
        }
    )


def payment(n, revision):
    h = hashes(n)
    return pa.table(
        {
            "id": uuids(n),
            "amount": orders(n, revision)["unit_price"].cast(pa.decimal128(38, 18)),
            "customer_id": pa.array(1 + h % 1_000_000, mask=(h >> 44) % 10 >= 8),
            "instalments": pa.array(1 + (h >> 34) % 24, pa.int32(), mask=(h >> 48) % 10 >= 3),
            "rate": (h >> 20) % 1_000_000 / 1e6,
            "settled": (h >> 52) % 4 > 0,
        }
    )


ROWS = {
    "sequential": orders,
    "uuid": uuid,
    "composite": composite,
    "partitions": partitions,
    "wide": wide,
    "text": article,
    "nested": basket,
    "mutable": mutable,
    "types": payment,
    "spark": orders,
}
KEYS = {"composite": ["order_id", "line"]}
PARTITIONS = {"partitions": ["day"]}


def shape_rows(shape, numbers, revision=0):
    return ROWS[shape](np.asarray(numbers, np.int64), revision)


@functools.lru_cache(maxsize=1)
def first_shape_rows(shape, count):
    return shape_rows(shape, np.arange(count))


def shape_key(shape):
    return KEYS.get(shape, ["id"])


def shape_digest(rows):
    total = 0
    for batch in rows.to_batches(100_000):
        weights = sum(weigh(column) for column in batch.columns) % PRIME
        total += int((weights * weights % PRIME).sum())
    return rows.num_rows, total


def weigh(values):
    def sums(weights, offsets):
        running = np.concatenate([[0], np.cumsum(weights[offsets[0] : offsets[-1]], dtype=np.int64)])
        return np.diff(running[offsets - offsets[0]])

    kind = values.type
    if len(values) == 0:
        return np.zeros(0, np.int64)
    if pa.types.is_struct(kind):
        return sum(weigh(field) for field in values.flatten())
    if pa.types.is_list(kind) or pa.types.is_map(kind):
        return sums(weigh(values.values), values.offsets.to_numpy())
    if pa.types.is_string(kind):
        _, offsets, data = values.buffers()
        offsets = np.frombuffer(offsets, np.int32)[values.offset :][: len(values) + 1]
        return sums(np.frombuffer(data, np.uint8), offsets)
    if pa.types.is_decimal(kind):
        values = values.cast(pa.decimal128(18, 2)).view(pa.decimal128(18, 0))
    elif pa.types.is_float64(kind):
        values = values.view(pa.int64())
    elif pa.types.is_date(kind):
        values = values.cast(pa.int32())
    return longs(values.cast(pa.int64()).fill_null(0)) % PRIME
