"""English words that a lecturer would rather not have on the screen.

They decide only which examples are preferred for the stage, never what is learned. The list is
short on purpose: ordinary words with a second sense are left to `exclude`.
"""

import re
from functools import lru_cache

# A star stands for any letters.
_WORDS = """
    *fuck* fck* fuk* *shit shit* *shitty bitch* bastard* cunt* twat* wank* bollocks piss* arse
    arsehole* ass asses asshole* dumbass jackass dickhead* cock cocks pussy tits titty titties boob*
    penis* vagina* clit clitoris testicle* nipple* anal anus semen ejaculat* erection* orgasm*
    masturbat* blowjob* dildo* vibrator* condom condoms viagra sex sexy sexual* sexiest horny
    intercourse genital* virginity aphrodisiac* striptease stripper* knickers panties xxx
    erotic* porn* naked nude nudes nudity orgy fetish* kinky shag shagged shagging dogging
    slut* whore* hooker* prostitut* brothel* rape raped rapes raping rapist* incest* molest*
    paedophil* pedophil* suicide* nigger* nigga* fag fags faggot* retard retarded retards
"""
_ANY = "|".join(word.replace("*", "[a-z]*") for word in _WORDS.split())


def unfit_words(text: str) -> set[str]:
    """The words of the text that are on the list.

    >>> unfit_words("Essex is SEXY"), unfit_words("A cocktail in Scunthorpe")
    ({'sexy'}, set())
    """
    return set(filter(_is_unfit, set(re.findall("[a-z]+", text.casefold()))))


@lru_cache(maxsize=100_000)
def _is_unfit(word: str) -> bool:
    return bool(re.fullmatch(_ANY, word))
