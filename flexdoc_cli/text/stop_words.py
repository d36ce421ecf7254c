"""Words that carry no subject."""

from functools import cache

from flexdoc_cli.text.words import cut_texts

# Function words only. The usual English lists also drop "computer", "system", "interest",
# "fire" and "bill", which are somebody's subject.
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
get gets got getting please thanks thank hi hello dear
"""


@cache
def builtin_stop_words(language: str) -> frozenset[str]:
    """The stop words of a language, spelt as the tokeniser spells them; none if it has no list."""
    if language == "en":
        return frozenset(_ENGLISH.split())
    import stopwordsiso

    return frozenset(cut_texts(stopwordsiso.stopwords(language), language).words)
