"""Made-up help-desk tickets, with known subjects and known boilerplate."""

import random

SENTENCES = {
    "printer": [
        "The printer on the second floor jams on every page",
        "Toner is smeared across the printed paper",
        "Nothing leaves the print queue although the tray has paper",
        "The printer reports an empty toner cartridge",
        "Printing on both sides crumples the paper in the tray",
    ],
    "password": [
        "I cannot log in because my password has expired",
        "The reset link for my password never arrives",
        "My account was locked after three login attempts",
        "The login page rejects the new password",
        "Could you unlock my account and reset the login code",
    ],
    "invoice": [
        "The last invoice charged us twice for one subscription",
        "We are still waiting for the refund of a double payment",
        "The tax on this invoice does not match the payment",
        "Our card was charged after we cancelled the subscription",
        "Please send a corrected invoice and refund the difference",
    ],
    "network": [
        "The wireless network drops whenever the VPN connects",
        "Our router loses its connection several times an hour",
        "The VPN connection is too slow for video calls",
        "No wireless signal reaches the meeting room from the router",
        "Network speed falls to nothing on the VPN",
    ],
}
AGENTS = [
    "Agent Alpha\nSenior Helpdesk Engineer\nExample Holdings | +1 555 0101",
    "Agent Bravo\nCustomer success manager, northern region\nbravo@example.com",
    "Agent Charlie\nTechnical Specialist\nExample Holdings, Harbour Street 5",
    "Agent Delta\nEscalations Lead\nProudly serving happy clients since 1999",
]
DISCLAIMER = (
    "This message is confidential and meant solely for the named recipient. "
    "If it reached you by mistake, notify the sender and destroy all copies."
)
STOCK_REPLIES = [
    "We appreciate your patience while our colleagues investigate the matter.",
    "Kindly rate your satisfaction in our quarterly survey and win a voucher.",
]
BOILERPLATE_WORDS = {
    "alpha", "bravo", "charlie", "delta", "helpdesk", "manager", "holdings", "harbour", "proudly",
    "escalations", "regards", "confidential", "recipient", "destroy", "patience", "voucher",
    "wrote", "reproduce", "severity", "acknowledge",
}  # fmt: skip


def bodies(n, sentences=2, seed=0):
    """`n` pairs of a subject and a text about it."""
    chance = random.Random(seed)
    subjects = [list(SENTENCES)[i % len(SENTENCES)] for i in range(n)]
    return [(s, ". ".join(chance.sample(SENTENCES[s], sentences)) + ".") for s in subjects]


def _sometimes(chance, text):
    return text if chance.random() < 0.5 else ""


DRESSINGS = {
    "signatures": lambda body, r: f"Hello,\n{body}\n\nKind regards,\n{r.choice(AGENTS)}",
    "signatures without a sign-off": lambda body, r: f"{body}\n\n{r.choice(AGENTS)}",
    "disclaimer on some": lambda body, r: body + _sometimes(r, f"\n\n{DISCLAIMER}"),
    "signatures and disclaimer on some": lambda body, r: (
        body + _sometimes(r, f"\n{r.choice(AGENTS)}\n{DISCLAIMER}")
    ),
    "quoted stock replies": lambda body, r: (
        f"{body}\n\nOn {r.randint(1, 28)} May 2024, Agent Alpha wrote:\n> {r.choice(STOCK_REPLIES)}"
    ),
    "form on some": lambda body, r: (
        f"Steps to reproduce: {body}\nSeverity level: {r.randint(1, 5)}\nAffected version: 2"
        if r.random() < 0.4
        else body
    ),
    "opening with a number": lambda body, r: (
        _sometimes(r, f"We acknowledge request #{r.randint(1, 9999)} and will answer shortly.\n")
        + body
    ),
    "everything": lambda body, r: (
        f"Dear Agent Delta,\n{body}\nThanks,\n{r.choice(AGENTS)}\n\n{DISCLAIMER}\n\n"
        f"-----Original Message-----\nFrom: Agent Bravo\nSent: 3 May 2024 10:15\n"
        f"{r.choice(STOCK_REPLIES)}\nRegards\n{r.choice(AGENTS)}"
    ),
}


def dressed(texts, dressing, one_line=False, seed=0):
    """The texts with one kind of boilerplate, on its own lines or run into a single line."""
    chance = random.Random(seed)
    tickets = [DRESSINGS[dressing](text, chance) for text in texts]
    return [" ".join(ticket.split()) for ticket in tickets] if one_line else tickets
