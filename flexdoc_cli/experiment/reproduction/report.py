"""One report across the experiments: verdicts first, then each paper's tables and figures."""

from pathlib import Path

import pandas as pd

from flexdoc_cli.evaluation.significance import friedman_test, wilcoxon_test
from flexdoc_cli.experiment.presentation.baselines import baseline_table, contests, tally
from flexdoc_cli.experiment.presentation.results import Results
from flexdoc_cli.experiment.presentation.wording import (
    UNDEFINED,
    decimal,
    named,
    p_cell,
    p_value,
    points,
)
from flexdoc_cli.experiment.reproduction import nogueira, nogueira_claims, zhou, zhou_claims
from flexdoc_cli.experiment.reproduction.published import papers
from flexdoc_cli.experiment.reproduction.verdicts import RULE, Claim, outcomes, verdict
from flexdoc_cli.report.tables import Table
from flexdoc_cli.report.write_up import Block, Section, write_up

JUDGES = {1: nogueira_claims.claims, 2: zhou_claims.claims}
WRITERS = {1: nogueira.sections, 2: zhou.sections}


def write_report(folder: Path, by_paper: dict[int, dict[str, Results]]) -> None:
    claims: dict[str, Claim] = {}
    sections = []
    for number, runs in by_paper.items():
        own = {name: runs[name] for name in papers()[number].collections if name in runs}
        claims |= {f"{number}.{n}": claim for n, claim in enumerate(JUDGES[number](own), start=1)}
        sections += WRITERS[number](runs)
        sections.append(Section(f"Paper {number}: baselines", _baselines(number, own)))
    protocols = (
        "Protocol paper does what is printed. Protocols stable (paper 1) and cv10 (paper 2) keep "
        "test rows and copies out of the choice of terms, and stable uses a fuzzifier at which "
        "clusters stay distinct. Vocabulary, idf and clusterings read no labels and are fitted "
        "once on each whole collection. Each experiment's folder has its own report."
    )
    evidence = [_evidence(number, claim) for number, claim in claims.items()]
    first = Section("Verdicts", [protocols, RULE, _verdicts(claims), *evidence])
    write_up(folder, "flexdoc: the papers reproduced", [first, *sections])


def _verdicts(claims: dict[str, Claim]) -> Table:
    rows = []
    for number, claim in claims.items():
        printed = [each for each in claim.comparisons if each.protocol == "paper"]
        sound = [each for each in claim.comparisons if each.protocol != "paper"]
        found = outcomes(claim.comparisons)
        counts = ", ".join(f"{found.count(kind)} {kind}" for kind in ("for", "against", "open"))
        rows.append(
            [
                *(number, claim.statement, verdict(claim.comparisons)),
                *(verdict(part) if part else UNDEFINED for part in (printed, sound)),
                f"{counts}. {claim.remark}".strip(),
            ]
        )
    header = ["No.", "Claim", "Verdict", "Under paper", "Under stable or cv10", "Evidence"]
    caption = "The claims. The verdict rests on all comparisons; beside it, on each protocol's."
    return Table("claims", caption, header, rows)


def _evidence(number: str, claim: Claim) -> Table:
    rows = [
        [
            *(each.protocol, each.collection, each.what),
            (points if each.unit == "points" else decimal)(each.difference.mean),
            *(each.unit, p_cell(each.difference.p), outcome),
        ]
        for each, outcome in zip(claim.comparisons, outcomes(claim.comparisons), strict=True)
    ]
    header = ["Protocol", "Collection", "Prediction", "Difference", "Unit", "p", "Outcome"]
    name = f"claim-{number.replace('.', '-')}"
    return Table(name, f"Evidence on {number}: {claim.statement}", header, rows, folded=True)


def _baselines(number: int, runs: dict[str, Results]) -> list[Block]:
    found = [contest for results in runs.values() for contest in contests(results)]
    rows, sentences = [], []
    for method in dict.fromkeys(contest.method for contest in found):
        own = [contest.leads for contest in found if contest.method == method]
        leads = pd.DataFrame({rival: each.mean for rival, each in row.items()} for row in own)
        for rival, column in leads.items():
            counts = map(str, tally(row[rival] for row in own))
            test = p_cell(wilcoxon_test(column))
            rows.append([named(method), named(rival), points(column.mean()), *counts, test])
        ahead = [named(rival) for rival in leads if leads[rival].mean() > 0]
        behind = [named(rival) for rival in leads if leads[rival].mean() <= 0]
        sentences.append(
            f"On average {named(method)} is ahead of: {', '.join(ahead) or 'none'}; and behind: "
            f"{', '.join(behind) or 'none'}. Friedman's test over it and its baselines gives "
            f"{p_value(friedman_test(leads.assign(own=0.0)))}."
        )
    summary = Table(
        f"paper{number}-baselines",
        "Each method against each baseline at the same number of terms: its mean lead in points, "
        "the collections on which it is significantly better or worse, and Wilcoxon's test.",
        ["Method", "Baseline", "Lead", "Better", "Worse", "Neither", "p"],
        rows,
    )
    return [*sentences, summary, baseline_table(f"paper{number}-baselines-by-collection", found)]
