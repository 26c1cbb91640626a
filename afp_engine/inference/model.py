"""A fitted knowledge base: everything that probing needs, and no cases."""

import json
from collections import deque

import msgspec
import numpy as np

from afp_engine import cache
from afp_engine.encoders.pretrained import model_key
from afp_engine.inference.belief import Belief
from afp_engine.inference.cells import Cells, Floats, Ints
from afp_engine.inference.charts import Charts, require_ends
from afp_engine.inference.engines.loading import load_engine
from afp_engine.inference.fitting.priors import PriorEstimator
from afp_engine.inference.prerequisites import Prerequisites
from afp_engine.knowledge import Cases, KnowledgeBase

# Short of 1 by more than rounding.
FULLY_RECORDED = 0.999
RECENT_BELIEFS = 3


class Model:
    """The engine, with the tables about questions and fixes that every diagnosis shares.

    Parameters
    ----------
    arrays
        From `fitting.fit.fit`. `Model.load` computes them, or takes them from the cache.
    """

    def __init__(self, knowledge: KnowledgeBase, arrays: cache.Arrays) -> None:
        self.questions = knowledge.questions
        self.recommendations = list(knowledge.recommendations)
        self.position = {id: position for position, id in enumerate(self.recommendations)}
        self.fix_id, self.is_withdrawn = knowledge.fix_id, knowledge.is_withdrawn
        self.with_rules = {
            id: fix
            for id, fix in knowledge.recommendations.items()
            if fix.withdrawn or fix.only_if or fix.always_if or fix.after
        }
        self.settings = knowledge.settings
        self.is_help_site = knowledge.is_help_site
        self.cells = Cells(self.questions, json.loads(str(arrays["edges"])))
        self.engine = load_engine(arrays, self.cells, self.settings)
        self.recent_beliefs = deque[tuple[object, Belief]](maxlen=RECENT_BELIEFS)
        """Each with the inputs that it was computed from. See `Diagnosis.belief`."""
        self.prerequisites = Prerequisites(self.questions)
        self.charts = Charts(knowledge, arrays["described"])
        self.sizes: Ints = arrays["sizes"]
        """(Y,) each fix's cases."""
        self.case_count = int(arrays["case_count"])
        self.base_rates: Floats = arrays["base_rates"]
        """(Y,) Pr(y)."""
        self.answer_rates: Floats = arrays["answer_rates"]
        """(A,) each answer's share of the cases that record its question."""
        self.recorded: Floats = arrays["recorded"]
        """(Y, Q) the share of a recommendation's cases that answer a question."""
        records = arrays.get("component_records", self.recorded)
        self.with_gaps: Ints = np.flatnonzero(records.min(axis=0) < FULLY_RECORDED)
        """(G,) the questions that some cases leave unanswered."""
        self.component_records: Floats = records[:, self.with_gaps]
        """(K, G) the share of a component's cases that answer each of them."""
        self.most_recorded: Floats = self.recorded[:, self.with_gaps].max(axis=0, initial=1e-9)
        """(G,) that share for the fix where it is greatest."""
        self.stopping_rule: Floats | None = arrays.get("stopping_rule")
        self.calibration = {n: a for n, a in arrays.items() if n in ("selection", "stopping_rule")}
        """What cross-validation chose."""
        self.yes_no = np.array([q.is_yes_no for q in self.questions.values()], dtype=bool)
        self.has_choices = bool((self.cells.widths > 2).any())
        """Whether any question has more than two answers."""
        self.efforts = np.array([q.effort for q in self.questions.values()])
        self.type_costs = np.array([q.type_cost for q in self.questions.values()])
        self.keep, self.floor = self.cells.misreport(
            self.settings.answer_error if self.settings.engine == "mixture" else 0
        )

    @classmethod
    def load(
        cls,
        knowledge: KnowledgeBase,
        cases: Cases | None,
        estimate: PriorEstimator,
        calibration: cache.Arrays | None = None,
    ) -> Model:
        """Fit, or take the cached fit. Other `cases` than the folder's are not cached, and may be
        fitted with another model's `calibration`.
        """

        def compute() -> cache.Arrays:
            # Imported late: it needs much of scipy, which a cached load should not wait for.
            from afp_engine.inference.fitting.fit import fit

            seen, borrowed = (knowledge.cases, {}) if cases is None else (cases, calibration or {})
            arrays = fit(knowledge, seen, estimate, borrowed, caches=cases is None)
            return arrays | {"case_count": np.array(len(seen))}

        if cases is not None:
            return cls(knowledge, compute())
        # With other cases, an evaluation may have withheld a chart's end.
        require_ends(knowledge)
        settings = knowledge.settings
        # Only what the fit reads of a fix, so that an edit to its link or its rules finds it cached.
        fixes = [
            (fix.id, fix.formerly, fix.title, fix.text, fix.examples, fix.urgent)
            for fix in knowledge.recommendations.values()
        ]
        key = cache.digest(
            *knowledge.case_files,
            msgspec.json.encode(
                [list(knowledge.all_questions.values()), fixes, settings], order="deterministic"
            ),
            # The priors of new fixes and questions come from the language models.
            model_key(settings.embedding_model),
            model_key(settings.entailment_model),
        )
        return cls(knowledge, cache.cached_arrays("inference", key, compute))
