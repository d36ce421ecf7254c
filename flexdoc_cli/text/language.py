"""Which language a collection is in, and which Snowball stemmer serves it."""

import heapq
import zlib
from collections import Counter
from collections.abc import Sequence

from flexdoc_cli.errors import FlexdocError, suggest

SNOWBALL_LANGUAGES = {
    "ar": "arabic", "ca": "catalan", "cs": "czech", "da": "danish", "de": "german",
    "el": "greek", "en": "english", "eo": "esperanto", "es": "spanish", "et": "estonian",
    "eu": "basque", "fa": "persian", "fi": "finnish", "fr": "french", "ga": "irish",
    "hi": "hindi", "hu": "hungarian", "hy": "armenian", "id": "indonesian", "it": "italian",
    "lt": "lithuanian", "ne": "nepali", "nl": "dutch", "no": "norwegian", "pl": "polish",
    "pt": "portuguese", "ro": "romanian", "ru": "russian", "sr": "serbian", "st": "sesotho",
    "sv": "swedish", "ta": "tamil", "tr": "turkish", "yi": "yiddish",
}  # fmt: skip
_OTHER_LANGUAGES = {
    "af": "afrikaans", "bg": "bulgarian", "bn": "bengali", "he": "hebrew", "hr": "croatian",
    "ja": "japanese", "ko": "korean", "lv": "latvian", "ms": "malay", "sk": "slovak",
    "sl": "slovenian", "sw": "swahili", "th": "thai", "uk": "ukrainian", "ur": "urdu",
    "vi": "vietnamese", "zh": "chinese",
}  # fmt: skip


def resolve_language(name_or_code: str) -> str:
    """The ISO 639-1 code for a code ("pt", "pt-BR") or an English name ("Portuguese")."""
    names = {name: code for code, name in (SNOWBALL_LANGUAGES | _OTHER_LANGUAGES).items()}
    wanted = name_or_code.strip().lower().replace("_", "-").partition("-")[0]
    if wanted in names or len(wanted) == 2:
        return names.get(wanted, wanted)
    raise FlexdocError(f"unknown language {name_or_code!r}: {suggest(wanted, names)}")


def detect_language(texts: Sequence[str]) -> str:
    """The code of the language that most of the texts are in."""
    import py3langid

    sample = heapq.nsmallest(50, {t[:500] for t in texts}, key=lambda t: zlib.crc32(t.encode(errors="replace")))
    votes = Counter(py3langid.classify(text)[0] for text in sample if text.strip())
    return max(sorted(votes), key=votes.__getitem__, default="en")
