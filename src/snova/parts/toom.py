"""Computes the matrices of Toom's method over GF(16), which evaluated.h explains and uses."""

import functools
import operator
from collections.abc import Sequence

from mk.generate.tables import ParameterSet
from mk.generate.text import Files, c_file

Matrix = list[list[int]]


def times(a: int, b: int) -> int:
    result = 0
    for bit in range(4):
        result ^= a * (b >> bit & 1)
        a = a << 1 ^ (0x13 if a & 8 else 0)
    return result


def power(a: int, exponent: int) -> int:
    return functools.reduce(times, [a] * exponent, 1)


def product(a: Matrix, b: Matrix) -> Matrix:
    return [[functools.reduce(operator.xor, map(times, row, column)) for column in zip(*b)] for row in a]


def inverse(matrix: Matrix) -> Matrix:
    side = len(matrix)
    rows = [[*row, *(int(i == j) for j in range(side))] for i, row in enumerate(matrix)]
    for j in range(side):
        pivot = rows.pop(next(i for i in range(j, side) if rows[i][j]))
        pivot = [times(power(pivot[j], 14), x) for x in pivot]
        rows = [[x ^ times(row[j], y) for x, y in zip(row, pivot)] for row in rows]
        rows.insert(j, pivot)
    return [row[side:] for row in rows]


def toom_matrices(rank: int) -> tuple[Matrix, Matrix]:
    points = 2 * rank - 1
    s = [[9 if a + b == 8 else 8 - a - b for b in range(rank)] for a in range(rank)]
    # Row k is S^k times the first unit vector, since S is symmetric.
    orbit = [[1] + [0] * (rank - 1)]
    while len(orbit) < rank + points:
        orbit += product(orbit[-1:], s)
    powers = [[power(t, k) for k in range(points)] for t in range(points)]
    to_polynomial = inverse([list(column) for column in zip(*orbit[:rank])])
    moments = [[orbit[k + j][0] for j in range(points)] for k in range(rank)]
    return product([row[:rank] for row in powers], to_polynomial), product(moments, inverse(powers))


def toom_files(sets: Sequence[ParameterSet]) -> Files:
    lines = []
    for rank in sorted({one.row.number("l") for one in sets}):
        both = [str(matrix).replace("[", "{").replace("]", "}") for matrix in toom_matrices(rank)]
        lines += [
            f"#if SNOVA_L == {rank}",
            f"#define TOOM_E {both[0]}",
            f"#define TOOM_I {both[1]}",
            "#endif",
        ]
    return {"src/snova/parts/toom_tables.h": c_file("The matrices of Toom's method, from toom.py.", lines)}
