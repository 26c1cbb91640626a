"""What the fuzzy keyword descriptions add to the prior, on banking77.

    python -m benchmarks.descriptions DATA/tickets

The ensemble's weights are chosen on held-out confirmations, once with the descriptions and once without.
"""

import random
import sys
from pathlib import Path

import numpy as np

from afp_cli.output import format_table
from afp_engine.encoders.networks import embedding_network
from afp_engine.encoders.vectors import embed
from afp_engine.knowledge import KnowledgeBase, Recommendation, Settings
from afp_engine.knowledge.cases import CasesBuilder
from afp_engine.language.openings import cross_validation, stacking, texts
from afp_engine.language.openings.descriptions import Descriptions
from afp_engine.language.openings.ensemble import Ensemble
from afp_engine.mining.labels import readable
from benchmarks.common import rate, read_rows

EACH_TOPIC = (3, 5, 10, 20, 50, 200)


def main(data: Path) -> None:
    rows, tests = read_rows(data / "banking77_train.csv"), read_rows(data / "banking77_test.csv")
    random.Random(0).shuffle(rows)
    fixes = {
        label: Recommendation(label, readable(label)) for label in sorted({row[1] for row in rows})
    }
    knowledge, network = (
        KnowledgeBase(data, {}, fixes, Settings(), (), ""),
        embedding_network(Settings().embedding_model),
    )
    openings, truth = (
        [row[0] for row in tests],
        np.array([list(fixes).index(row[1]) for row in tests]),
    )
    vectors, curve = embed(network, openings, "Reading"), []
    for each in EACH_TOPIC:
        builder = CasesBuilder({}, fixes)
        for label in fixes:
            for text, _ in [row for row in rows if row[1] == label][:each]:
                builder.add(label, text, {})
        cases = builder.build()
        rates = np.bincount(cases.labels) / len(cases)
        written = texts.collect(knowledge, cases, np.zeros((0, len(fixes))))
        held = cross_validation.joined(list(cross_validation.score_folds(written, rates, "rough")))
        scores = Ensemble(Ensemble.fit(written, rates, "exact")).scores(openings, vectors)
        fitted = [
            stacking.fit_weights(held, rates, stacking.DEFAULT_WEIGHTS, with_descriptions=on)
            for on in (False, True)
        ]
        right = [(scores @ np.array(weights)).argmax(axis=1) == truth for weights in fitted]
        alone = scores[..., fitted[1]._fields.index("descriptions")].argmax(axis=1) == truth
        curve.append(
            [each, *(f"{r.mean():.1%}" for r in (*right, alone)), f"{fitted[1].descriptions:.2f}"]
        )
    print(
        format_table(
            ["confirmations a topic", "without", "with", "descriptions alone", "weight"],
            curve,
            markdown=True,
        )
    )

    levels = []
    for count in range(1, 6):
        descriptions = Descriptions(
            Descriptions.fit(written.texts, written.labels, len(fixes), levels=count)
        )
        best = descriptions.match([descriptions.keywords(text) for text in openings]).argmax(axis=1)
        levels.append([count, rate((best == truth).tolist()), len(descriptions.labels)])
    print(
        format_table(["confidence levels", "precision at 1", "descriptions"], levels, markdown=True)
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
