"""The few sizes that charts are compiled for."""

from induce.maths import Room


def room_for(needed: Room) -> Room:
    steps = Room(16, 1024, 16, 8, 1, 1, 8)
    return Room(*(-(-size // step) * step for size, step in zip(needed, steps, strict=True)))
