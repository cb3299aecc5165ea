"""Blocks of equally long columns, taken apart and put together."""

from typing import Any

import numpy as np

from cutline.kernels.udf import Block


def taken(block: Block, positions: np.ndarray | slice) -> Block:
    return {name: column[positions] for name, column in block.items()}


def labelled(block: Block, **constants: Any) -> Block:
    length = len(next(iter(block.values())))
    return block | {name: np.full(length, value) for name, value in constants.items()}


def stacked(blocks: list[Block]) -> Block:
    """The first block's columns. Where a later block lacks one, it has zeros."""

    def column(block: Block, name: str) -> np.ndarray:
        length = len(next(iter(block.values())))
        return block[name] if name in block else np.zeros(length, blocks[0][name].dtype)

    return {name: np.concatenate([column(block, name) for block in blocks]) for name in blocks[0]}
