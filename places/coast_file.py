"""The coast map's file: square tiles of cells, each cell holding the number of its landmass.

It has a count, then an index of (tile, offset, size) in order of tile, then the zlib-compressed
tiles. It is read piece by piece, so that it takes no memory.
"""

import zlib
from bisect import bisect_left
from collections.abc import Mapping
from pathlib import Path
from struct import Struct

PATH = Path(__file__).parent / "data/coast.bin"
CELLS_PER_DEGREE = 500
TILE_CELLS = 125
TILES_IN_ROW = 360 * CELLS_PER_DEGREE // TILE_CELLS
SEA = 0
BRIDGED = 0x8000
"""Added to a landmass's number, it marks an island that a bridge or tunnel joins to it."""
CELL = Struct("<H")
_COUNT, _INDEX_ROW = Struct("<I"), Struct("<IIH")


def cell_of(latitude: float, longitude: float) -> tuple[int, int]:
    return int((latitude + 90) * CELLS_PER_DEGREE), int((longitude + 180) * CELLS_PER_DEGREE)


def tile_of(row: int, column: int) -> int:
    return row // TILE_CELLS * TILES_IN_ROW + column // TILE_CELLS


def read_tile(tile: int) -> bytes:
    """Return a tile's cells, row by row from the south-west, or b"" if it is not mapped."""
    with PATH.open("rb", buffering=0) as file:
        [count] = _COUNT.unpack(file.read(_COUNT.size))

        def index_row(at: int) -> tuple[int, ...]:
            file.seek(_COUNT.size + at * _INDEX_ROW.size)
            return _INDEX_ROW.unpack(file.read(_INDEX_ROW.size))

        position = bisect_left(range(count - 1), tile, key=lambda at: index_row(at)[0])
        found, offset, size = index_row(position)
        file.seek(offset)
        return zlib.decompress(file.read(size)) if found == tile else b""


def serialised(compressed_tiles: Mapping[int, bytes]) -> bytes:
    """Return the file. Tiles that are alike, as those inland are, are stored once."""
    index, offsets = [], dict[bytes, int]()
    end = _COUNT.size + len(compressed_tiles) * _INDEX_ROW.size
    for tile, cells in sorted(compressed_tiles.items()):
        if cells not in offsets:
            offsets[cells], end = end, end + len(cells)
        index.append(_INDEX_ROW.pack(tile, offsets[cells], len(cells)))
    return b"".join((_COUNT.pack(len(index)), *index, *offsets))
