"""Text that many documents repeat and that says nothing of their subject."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Boilerplate:
    """`Boilerplate(**dataclasses.asdict(boilerplate))` survives JSON."""

    passages: tuple[str, ...] = ()

    @classmethod
    def learn(cls, texts: Sequence[str]) -> "Boilerplate":
        return cls()

    def strip(self, text: str) -> str:
        return text

    def strip_all(self, texts: Sequence[str]) -> list[str]:
        return list(texts)
