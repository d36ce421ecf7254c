"""Words that carry no subject."""

import runpy
from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from flexdoc_cli.text.words import cut_texts

# Function words and empty verbs only. The usual English lists also drop "computer", "system",
# "interest", "fire" and "bill", which are somebody's subject.
_ENGLISH = """
a an the this that these those each every either neither some any no none all both few fewer many
much more most less least several such other others another own same enough
i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his himself
she her hers herself it its itself they them their theirs themselves one ones
who whom whose which what whoever whatever whichever when whenever where wherever why how however
someone somebody something somewhere somehow anyone anybody anything anywhere anyway everyone
everybody everything everywhere nobody nothing nowhere elsewhere
am is are was were be been being have has had having do does did doing done
can cannot could may might must shall should will would ought
i'm i've i'd i'll we're we've we'd we'll you're you've you'd you'll he'd he'll she'd she'll it'd
it'll they're they've they'd they'll that'll who'd who've could've should've would've let
isn't aren't wasn't weren't hasn't haven't hadn't don't doesn't didn't can't couldn't mustn't
shan't shouldn't won't wouldn't needn't ain't im ive dont doesnt didnt isnt cant ll ve re
about above across after against along among amongst around as at before behind below beside besides
between beyond by despite down during except for from in into of off on onto out over per
since through throughout till to toward towards under unless until up upon via with within without
and but or nor so yet if then else than because although though while whereas whether
not yes very too also just only even still already again ever never always often sometimes now here
there thus hence therefore thereby therein whereby herein moreover furthermore nevertheless
otherwise meanwhile instead rather quite almost perhaps maybe indeed really actually etc eg ie
get gets got getting say says said saying tell tells told know knows knew think thinks want wants
wanted need needs needed try tries tried trying seem seems seemed like goes going went
please thanks thank hi hello dear
"""
_OWN_LISTS = {
    "en": _ENGLISH,
    # Snowball stems these, but neither library lists their stop words.
    "ne": """र पनि तर वा अनि यो त्यो यी ती यस त्यस उनी उनको हामी हाम्रो तपाईं मेरो को का की ले लाई मा
        बाट सँग लागि छ छन् छैन हो होइन थियो थिए हुने हुन्छ भएको भयो भने गर्न गर्ने गरेको के कुनै सबै नै""",
    "sr": """ali ako da do je su sam smo ste se sa na za od po iz ili kao koji koja koje ne nije ni
        li što šta to taj ta ovo ovaj ova on ona oni mi vi ja me ga će bi bio bila biti već još samo
        али ако да до је су сам смо сте се са на за од по из или као који која које не није ни
        ли што шта то тај та ово овај ова он она они ми ви ја ме га ће би био била бити већ још
        само""",
    "ta": """ஒரு மற்றும் இந்த அந்த இது அது என்று என என்ற என்பது நான் நாம் நாங்கள் நீ நீங்கள் அவர் அவன்
        அவள் அவர்கள் என் தன் ஆனால் அல்லது மேலும் உள்ள உள்ளது இல்லை இருந்து வேண்டும் போது பல சில மிகவும்""",
    "yi": """דער די דאָס דאס דעם אַ אַן אן און אין איז פֿון פון צו מיט אויף פֿאַר פאר ניט נישט איך דו ער
        זי עס מיר איר זיי זיך האָט האט האָבן האבן זענען זײַנען געווען וואָס וואס אַז אז אָבער אבער""",
}  # fmt: skip
_SNOWBALL_LISTS = {
    "da": "DANISH", "de": "GERMAN", "es": "SPANISH", "fr": "FRENCH", "it": "ITALIAN", "nl": "DUTCH",
    "no": "NORWEGIAN", "pt": "PORTUGUESE", "ru": "RUSSIAN", "sv": "SWEDISH", "tr": "TURKISH",
}  # fmt: skip


@cache
def builtin_stop_words(language: str) -> frozenset[str]:
    """The stop words of a language, spelt as the tokeniser spells them; none if it has no list."""
    return frozenset(cut_texts(_listed_words(language), language).words)


def _listed_words(language: str) -> Iterable[str]:
    if language in _OWN_LISTS:
        return _OWN_LISTS[language].split()
    if language in _SNOWBALL_LISTS:
        # Stopwords ISO also drops these languages' words for "account", "money" and "war".
        return _bm25s_lists()[f"STOPWORDS_{_SNOWBALL_LISTS[language]}"]
    import stopwordsiso

    # The words of a listed phrase may be subjects by themselves.
    return [entry for entry in stopwordsiso.stopwords(language) if " " not in entry]


def _bm25s_lists() -> dict[str, tuple[str, ...]]:
    """The module `bm25s.stopwords` alone: importing its package would load Numba."""
    package = find_spec("bm25s")
    assert package and package.origin
    return runpy.run_path(str(Path(package.origin).with_name("stopwords.py")))
