import subprocess

import numpy as np
import pytest

from afp_engine import Helpdesk
from afp_engine.encoders import networks, pretrained
from afp_engine.errors import SetupError
from afp_engine.knowledge import Settings
from tests.support import write_kb

TEXTS = [
    "no",
    "the fan is loud " * 30,
    "it is on",
    "the screen stays dark after the logo",
    "x" * 900,
]


@pytest.mark.parametrize("length", [1, 7, pretrained.MAX_TOKENS])
def test_the_short_text_arrangement_gives_debertas_own_logits(length):
    import torch
    from transformers import DebertaV2Config, DebertaV2ForSequenceClassification

    from afp_engine.encoders.export import deberta

    torch.manual_seed(0)
    config = DebertaV2Config(
        vocab_size=50, hidden_size=24, pooler_hidden_size=24, num_hidden_layers=3, num_attention_heads=2,
        intermediate_size=32, relative_attention=True, position_buckets=64, share_att_key=True,
        pos_att_type=["p2c", "c2p"], norm_rel_ebd="layer_norm", position_biased_input=False, initializer_range=0.5,
    )  # fmt: skip
    stock = DebertaV2ForSequenceClassification(config).eval()
    ids, mask = torch.randint(1, 50, (2, length)), torch.ones(2, length, dtype=torch.long)
    mask[1, length // 2 + 1 :] = 0
    assert deberta.applies_to(stock)
    torch.testing.assert_close(
        deberta.ShortTextDeberta(stock, pretrained.MAX_TOKENS)(ids, mask, torch.zeros_like(ids)),
        stock(ids, attention_mask=mask).logits,
        atol=1e-3,
        rtol=1e-3,
    )


def test_a_texts_result_does_not_depend_on_its_company():
    embed = networks.embedding_network(Settings().embedding_model)
    entail = networks.entailment_network(Settings().entailment_model)
    for network, inputs in ((embed, TEXTS), (entail, [(text, "It is on.") for text in TEXTS])):
        alone = np.concatenate([network([given]) for given in inputs])
        np.testing.assert_allclose(network(inputs), alone, atol=1e-5)


@pytest.mark.parametrize("kind", ["embedding", "entailment"])
def test_a_default_model_is_fetched_at_its_pinned_commit(kind, tmp_path, monkeypatch):
    import huggingface_hub

    from afp_engine.encoders.export import conversion

    name = getattr(Settings(), f"{kind}_model")
    commit = pretrained.REVISIONS[name]
    config = huggingface_hub.hf_hub_download(name, "config.json", revision=commit)
    assert f"snapshots/{commit}/" in config

    commands = []

    def refuse(command, **_):
        commands.append(command)
        return subprocess.CompletedProcess(command, 1, "", "refused")

    with monkeypatch.context() as patch:
        patch.setenv("AFP_CACHE_DIR", str(tmp_path))
        patch.setattr(subprocess, "run", refuse)
        with pytest.raises(SetupError, match="refused"):
            pretrained.converted(kind, name)
    assert f"--revision={commit}" in commands[0]

    # The latest commit is never a fallback for one that cannot be had.
    with pytest.raises((OSError, ValueError)):
        conversion.export(kind, name, tmp_path, revision="0" * 40, max_tokens=16)


def test_the_default_entailment_model_gets_the_adapter():
    assert networks.entailment_network(Settings().entailment_model).is_adapted


def test_a_copy_of_the_model_gets_the_adapter_only_until_it_is_fine_tuned(tmp_path):
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    from afp_engine.encoders.export.conversion import _Entailment

    name = Settings().entailment_model
    revision = pretrained.REVISIONS[name]
    model = AutoModelForSequenceClassification.from_pretrained(name, revision=revision)
    AutoTokenizer.from_pretrained(name, revision=revision).save_pretrained(tmp_path)
    for is_adapted in (True, False):
        model.save_pretrained(tmp_path)
        assert _Entailment(str(tmp_path), None, 16).is_adapted is is_adapted
        model.classifier.bias.data += 0.01


def test_a_saved_adapter_records_its_base_and_merges_to_the_same_outputs(tmp_path):
    import copy

    import torch

    from afp_engine.encoders.export import adaptation
    from training.fit_adapter import with_new_adapter

    torch.manual_seed(0)
    base, other = (torch.nn.Sequential(torch.nn.Linear(20, 20)) for _ in range(2))
    adapted = with_new_adapter(copy.deepcopy(base))
    torch.nn.init.normal_(adapted.get_submodule("base_model.model.0.lora_B.default").weight)
    adaptation.save_adapter(adapted, adaptation.weights_digest(base), tmp_path)
    assert adaptation.was_fitted_on(base, tmp_path)
    assert not adaptation.was_fitted_on(other, tmp_path)
    inputs = torch.randn(4, 20)
    assert not torch.allclose(base(inputs), adapted(inputs), atol=0.1)
    merged = adaptation.merge_adapter(base, tmp_path)
    torch.testing.assert_close(merged(inputs), adapted(inputs), atol=0.02, rtol=0)


def test_a_model_can_be_a_folder(tmp_path):
    from transformers import AutoModel, AutoTokenizer

    name = Settings().embedding_model
    # One layer is converted in a fraction of the time.
    for part, options in ((AutoModel, {"num_hidden_layers": 1}), (AutoTokenizer, {})):
        loaded = part.from_pretrained(name, revision=pretrained.REVISIONS[name], **options)
        loaded.save_pretrained(tmp_path / "model")
    fixes = {"heat": {"title": "Warm the tank", "examples": ["the water feels cold"]}}
    cases = [("pump", {"runs": "no"}), ("heat", {"runs": "yes"})]
    kb = write_kb(tmp_path / "kb", ["runs"], cases, fixes=fixes, embedding_model="../model")
    assert Helpdesk.load(kb).probe("the water feels cold").recommendations(1)[0].id == "heat"
