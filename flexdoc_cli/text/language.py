"""Which language a collection is in, and which Snowball stemmer serves it."""

from collections import Counter
from collections.abc import Sequence

from flexdoc_cli.errors import FlexdocError, suggest
from flexdoc_cli.text.sampling import sample_texts
from flexdoc_cli.text.stop_words import builtin_stop_words
from flexdoc_cli.text.words import normalise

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
_ISO_639_1 = """
aa ab ae af ak am an ar as av ay az ba be bg bi bm bn bo br bs ca ce ch co cr cs cu cv cy da de dv
dz ee el en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy hz ia id ie
ig ii ik io is it iu ja jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb lg li ln lo lt lu lv
mg mh mi mk ml mn mr ms mt my na nb nd ne ng nl nn no nr nv ny oc oj om or os pa pi pl ps pt qu rm
rn ro ru rw sa sc sd se sg si sk sl sm sn so sq sr ss st su sv sw ta te tg th ti tk tl tn to tr ts
tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo za zh zu
"""
_CODES = {
    **{code: code for code in _ISO_639_1.split()},
    **{name: code for code, name in (SNOWBALL_LANGUAGES | _OTHER_LANGUAGES).items()},
    "nb": "no",
    "nn": "no",
}
_PLAINLY_ENGLISH = 0.25  # share of English stop words; other languages stay far below it
_FEWEST_VOTES = 0.25


def resolve_language(name_or_code: str) -> str:
    """The ISO 639-1 code for a code ("pt", "pt-BR") or an English name ("Portuguese")."""
    wanted = name_or_code.strip().lower().replace("_", "-").partition("-")[0]
    if wanted in _CODES:
        return _CODES[wanted]
    remedy = suggest(wanted, (SNOWBALL_LANGUAGES | _OTHER_LANGUAGES).values())
    raise FlexdocError(
        f"unknown language {name_or_code!r}. Give a two-letter ISO 639-1 code or a name: {remedy}"
    )


def detect_language(texts: Sequence[str]) -> str:
    """The code of the language that most of the texts are in; "en" if none stands out."""
    sample = [normalise(text) for text in sample_texts(texts, characters=20_000, longest=400)]
    english = builtin_stop_words("en")
    words = [text.lower().split() for text in sample]
    plain = [sum(map(english.__contains__, own)) > _PLAINLY_ENGLISH * len(own) for own in words]
    if 2 * sum(plain) >= len(sample):  # the model takes longer to load than a small fit to run
        return "en"
    import py3langid

    votes = Counter(
        next(_CODES[code] for code, _ in py3langid.rank(text) if code in _CODES)
        for text in sample
        if any(map(str.isalpha, text))
    )
    winner = max(sorted(votes), key=votes.__getitem__, default="en")
    return winner if votes[winner] >= _FEWEST_VOTES * votes.total() else "en"
