import json
import pickle
import shutil

import numpy as np
import pytest
from safetensors.numpy import save_file

from workstation.base import paths
from workstation.base.errors import WorkstationError
from workstation.models import manifest, torch_files
from workstation.tasks import install_model
from workstation.text.languages import Direction
from workstation.translation import translator

ZH = Direction("zh", "en")
STARTER = paths.assets() / "starter"


def names():
    return [model.name for model in manifest.installed()]


def starter_as(folder, tokenizers):
    """The starter's weights in another project's layout. Its config then supplies the direction token."""
    folder.mkdir(parents=True)
    for name in ("model.bin", "shared_vocabulary.json", "vmap.txt"):
        shutil.copy(STARTER / name, folder)
    config = json.loads((STARTER / "config.json").read_text()) | {
        "bos_token": "<2en>",
        "add_source_bos": True,
    }
    (folder / "config.json").write_text(json.dumps(config))
    lists = dict(line.split("\t") for line in (folder / "vmap.txt").read_text("utf-8").strip().split("\n"))
    (folder / "vmap.txt").write_text(f"\t{lists['<2en>']}\n", "utf-8")
    for name in tokenizers:
        shutil.copy(STARTER / "joint.spm.model", folder / name)
    return folder


def argos_folder(folder):
    starter_as(folder / "model", ["../sentencepiece.model"])
    config = folder / "model" / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | {"add_source_eos": True}))
    (folder / "metadata.json").write_text(json.dumps({"from_code": "zh", "to_code": "en"}))
    return folder


def translated(text):
    return translator.Translator(translator.choose(ZH), ZH).lines([text])[0].text


@pytest.mark.parametrize("tokenizers", [["src.spm.model", "tgt.spm.model"], ["joint.spm.model"]])
def test_quickmt_is_added_and_preferred(no_models, tmp_path, tokenizers):
    install_model.add(starter_as(tmp_path / "quickmt-zh-en", tokenizers))
    assert translator.choose(ZH).name == "quickmt-zh-en"
    assert translator.choose(ZH.swapped()).name == "starter"
    assert "music" in translated("我喜欢音乐。")
    install_model.remove("quickmt-zh-en")
    assert list(no_models.iterdir()) == []


def test_an_argos_package_is_added(no_models, tmp_path):
    argos_folder(tmp_path / "package" / "zh_en")
    shutil.move(shutil.make_archive(tmp_path / "a", "zip", tmp_path / "package"), tmp_path / "a.argosmodel")
    assert install_model.add(tmp_path / "a.argosmodel").name == translator.choose(ZH).name == "argos-zh-en"
    assert "music" in translated("我喜欢音乐。")


def test_packages_that_argos_has_installed_are_used(no_models, tmp_path, monkeypatch):
    argos_folder(tmp_path / "argos" / "zh_en")
    (unfinished := tmp_path / "argos" / "fr_en").mkdir()
    (unfinished / "sentencepiece.model").touch()
    monkeypatch.setenv("ARGOS_PACKAGES_DIR", str(tmp_path / "argos"))
    assert translator.choose(ZH).name == "argos-zh-en"


def test_a_marian_checkpoint_is_converted(no_models, tmp_path):
    folder, width, rng = tmp_path / "opus-mt-en-zh", 16, np.random.default_rng(0)
    folder.mkdir()
    tokens = ["</s>", "<unk>", ">>cmn_Hans<<", "好", "<pad>"]
    shapes = {"model.shared.weight": (5, width)}
    for stack, attentions in (("encoder", ["self_attn"]), ("decoder", ["self_attn", "encoder_attn"])):
        parts = {f"{a}.{p}_proj": 2 for a in attentions for p in ("q", "k", "v", "out")} | {
            "fc1": 2,
            "fc2": 2,
        }
        for part, rank in (parts | {f"{a}_layer_norm": 1 for a in [*attentions, "final"]}).items():
            scope = f"model.{stack}.layers.0.{part}"
            shapes |= {f"{scope}.weight": (width,) * rank, f"{scope}.bias": (width,)}
    tensors = {name: rng.standard_normal(shape, "f") / 10 for name, shape in shapes.items()}
    save_file(tensors | {"final_logits_bias": np.float32([[0, 0, 0, 50, 0]])}, folder / "model.safetensors")
    config = {
        "d_model": width,
        "pad_token_id": 4,
        "activation_function": "swish",
        "max_position_embeddings": 64,
    }
    sizes = {"encoder_layers": 1, "decoder_layers": 1, "encoder_attention_heads": 2}
    (folder / "config.json").write_text(json.dumps(config | sizes))
    (folder / "vocab.json").write_text(json.dumps({token: index for index, token in enumerate(tokens)}))
    for name in ("source.spm", "target.spm"):
        shutil.copy(STARTER / "joint.spm.model", folder / name)
    model = install_model.add(folder)
    assert model.manifest.source_prefix == {"zh": ">>cmn_Hans<<"}
    assert "好" in translator.Translator(model, ZH.swapped()).draft("good").text


def test_a_ready_whisper_folder_is_added_but_not_without_its_tokenizer(models, no_models, tmp_path):
    folder = shutil.copytree(models["whisper-tiny"].folder, tmp_path / "mine", ignore=lambda *_: ["manifest.json"])
    assert install_model.add(folder).manifest.kind == "recognizer"
    with pytest.raises(WorkstationError, match="is installed"):
        install_model.add(folder)
    (folder / "tokenizer.json").unlink()
    with pytest.raises(WorkstationError, match=r"no tokenizer\.json"):
        install_model.add(folder, "other")


def test_every_chinese_speaker_of_a_kokoro_package_is_added(no_models, tmp_path):
    (tmp_path / "package" / "voices").mkdir(parents=True)
    for name in ("zf_xiaoxiao", "zm_yunxi", "af_heart"):
        np.zeros(510 * 256, np.float32).tofile(tmp_path / "package" / "voices" / f"{name}.bin")
    folder = install_model.add(tmp_path / "package").folder
    assert sorted(path.stem for path in folder.glob("*.bin")) == ["zf_xiaoxiao", "zm_yunxi"]


def test_a_damaged_model_leaves_nothing_behind(no_models, tmp_path):
    folder = starter_as(tmp_path / "quickmt-zh-en", ["joint.spm.model"])
    (folder / "model.bin").write_bytes((STARTER / "model.bin").read_bytes()[:100_000])
    for source in (folder, tmp_path, folder / "joint.spm.model"):
        with pytest.raises(WorkstationError, match="Cannot add"):
            install_model.add(source)
    assert list(no_models.iterdir()) == []


@pytest.mark.parametrize("name", ["starter", "..", "../models", "absent"])
def test_only_installed_models_can_be_removed(no_models, name):
    with pytest.raises(WorkstationError):
        install_model.remove(name)


def test_a_checkpoint_that_holds_code_is_refused(tmp_path):
    (tmp_path / "pytorch_model.bin").write_bytes(pickle.dumps(print))
    with pytest.raises(pickle.UnpicklingError, match="not a plain tensor"):
        torch_files.read(tmp_path / "pytorch_model.bin")
