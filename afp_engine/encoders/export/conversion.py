"""A pretrained model → an ONNX file, a tokenizer and a few facts about them."""

import json
import shutil
from pathlib import Path
from typing import Any

import torch
from onnxruntime.quantization import quantize_dynamic
from sentence_transformers import SentenceTransformer
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from afp_engine.encoders.export import adaptation, deberta, tagging

LABELS = ("entailment", "neutral", "contradiction")


def export(kind: str, name: str, folder: Path, *, revision: str | None, max_tokens: int) -> None:
    """Write model.onnx with its int8 weights beside it, tokenizer.json and network.json.

    The graph takes `ids`, `mask` and `types`, each (batch, tokens) int64.

    Parameters
    ----------
    kind
        "embedding" gives (batch, d) unit vectors.
        "entailment" gives (batch, 3) probabilities, in the order of `LABELS`.
        "tagger" gives (batch, tokens, tags + 3): the probabilities of the tags, then those three.
        "relevance" gives the (batch, 1) logit that a passage answers a question.
    name, revision
        A model on the Hugging Face Hub and its commit (None for the latest), or a folder.
    folder
        Where to write.
    max_tokens
        The longest input that the graph will be given.
    """
    module = (
        (_Embedding if kind == "embedding" else _Relevance)(name, revision)
        if kind in ("embedding", "relevance")
        else (_Entailment if kind == "entailment" else _Tagger)(name, revision, max_tokens)
    ).eval()
    tokenizer: Any = module.tokenizer
    sample = tokenizer(
        ["a short one", "and one that needs no padding"], padding=True, return_tensors="pt"
    )
    ids = sample["input_ids"]
    free = {0: torch.export.Dim.DYNAMIC, 1: torch.export.Dim.DYNAMIC}
    program: Any = torch.onnx.export(
        module,
        (ids, sample["attention_mask"], torch.zeros_like(ids)),
        input_names=["ids", "mask", "types"],
        output_names=["output"],
        dynamic_shapes=(free, free, free),
        verbose=False,
    )
    quantize_dynamic(
        program.model_proto,
        folder / "model.onnx",
        per_channel=True,
        # Seven-bit weights keep processors without VNNI from overflowing.
        reduce_range=True,
        # Gather is the table of token embeddings, which is most of the file.
        op_types_to_quantize=["MatMul", "Gather"],
        # A separate file is mapped into memory, so rows of that table that go unused take none.
        use_external_data_format=True,
    )
    # ONNX writes it for its owner alone, but an image is built by one user and run by another.
    shutil.copymode(folder / "model.onnx", folder / "model.onnx.data")
    tokenizer.backend_tokenizer.save(str(folder / "tokenizer.json"))
    facts = {"pad_id": tokenizer.pad_token_id, "is_adapted": module.is_adapted}
    (folder / "network.json").write_text(json.dumps(facts), "utf-8")


def label_order(model: Any) -> list[int]:
    """The position of each of `LABELS` among a classifier's logits."""
    positions = {label.lower(): index for index, label in model.config.id2label.items()}
    if not positions.keys() >= set(LABELS):
        raise ValueError(f"its labels are {', '.join(positions)}, not {', '.join(LABELS)}")
    return [positions[label] for label in LABELS]


class _Embedding(torch.nn.Module):
    is_adapted = False

    def __init__(self, name: str, revision: str | None) -> None:
        super().__init__()
        self.model = SentenceTransformer(
            name, revision=revision, device="cpu", model_kwargs={"attn_implementation": "eager"}
        ).float()
        self.tokenizer = self.model.tokenizer

    def forward(self, ids: torch.Tensor, mask: torch.Tensor, types: torch.Tensor) -> torch.Tensor:
        vectors = self.model(_inputs(self.tokenizer, ids, mask, types))["sentence_embedding"]
        return torch.nn.functional.normalize(vectors, dim=-1)


class _Relevance(torch.nn.Module):
    is_adapted = False

    def __init__(self, name: str, revision: str | None) -> None:
        super().__init__()
        self.model = AutoModelForSequenceClassification.from_pretrained(
            name, revision=revision, attn_implementation="eager", dtype=torch.float32
        )
        self.tokenizer = AutoTokenizer.from_pretrained(name, revision=revision)

    def forward(self, ids: torch.Tensor, mask: torch.Tensor, types: torch.Tensor) -> torch.Tensor:
        logits: torch.Tensor = self.model(**_inputs(self.tokenizer, ids, mask, types)).logits
        return logits


class _Entailment(torch.nn.Module):
    def __init__(self, name: str, revision: str | None, max_tokens: int) -> None:
        super().__init__()
        model = AutoModelForSequenceClassification.from_pretrained(
            name, revision=revision, attn_implementation="eager", dtype=torch.float32
        )
        self.tokenizer = AutoTokenizer.from_pretrained(name, revision=revision)
        self.order = label_order(model)
        self.is_adapted = adaptation.was_fitted_on(model)
        self.model = (adaptation.merge_adapter(model) if self.is_adapted else model).eval()
        self.quick = (
            deberta.ShortTextDeberta(self.model, max_tokens)
            if deberta.applies_to(self.model)
            else None
        )

    def forward(self, ids: torch.Tensor, mask: torch.Tensor, types: torch.Tensor) -> torch.Tensor:
        logits: torch.Tensor = (
            self.quick(ids, mask, types)
            if self.quick
            else self.model(**_inputs(self.tokenizer, ids, mask, types)).logits
        )
        return logits[:, self.order].softmax(dim=-1)


class _Tagger(torch.nn.Module):
    is_adapted = True

    def __init__(self, name: str, revision: str | None, max_tokens: int) -> None:
        super().__init__()
        base = _Entailment(name, revision, max_tokens)
        if not adaptation.was_fitted_on(base.model, tagging.TAGGER):
            raise ValueError("its weights are not those that the move tagger was fitted on")
        self.tokenizer, self.order = base.tokenizer, base.order
        bare = tagging.TaggerModel(base.model, tagging.tag_count(), max_tokens)
        self.model = adaptation.merge_adapter(bare, tagging.TAGGER)

    def forward(self, ids: torch.Tensor, mask: torch.Tensor, types: torch.Tensor) -> torch.Tensor:
        tags, entailment = self.model(ids, mask, types)
        polarity = entailment[:, None, self.order].softmax(dim=-1).expand(-1, ids.shape[1], -1)
        return torch.cat([tags.softmax(dim=-1), polarity], dim=-1)


def _inputs(tokenizer: Any, *tensors: torch.Tensor) -> dict[str, torch.Tensor]:
    named = zip(("input_ids", "attention_mask", "token_type_ids"), tensors, strict=True)
    return {name: tensor for name, tensor in named if name in tokenizer.model_input_names}
