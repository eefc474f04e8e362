"""Which systems work on a sentence besides the translator. Kept in `systems.json`."""

from dataclasses import dataclass, field

from pydantic import TypeAdapter

from workstation.base import paths
from workstation.base.errors import WorkstationError
from workstation.base.messages import tr
from workstation.engines import llm
from workstation.models import manifest
from workstation.text.languages import Direction
from workstation.translation.pytorch import require_pytorch

FORMAT = 1


@dataclass(frozen=True)
class Choices:
    format: int = FORMAT
    others: list[str] = field(default_factory=list)  # translators whose candidates join the vote
    ensemble: list[str] = field(default_factory=list)  # translators that decode together with it, word by word
    paraphraser: str = ""
    consensus: bool = False  # among the translator's own candidates, even with no other system
    llm_address: str = ""
    llm_model: str = ""
    llm_deadline_s: float = 20.0
    llm_live: bool = False

    @classmethod
    def load(cls) -> "Choices":
        path = paths.home() / "systems.json"
        if not path.exists():
            return cls()
        try:
            stored = TypeAdapter(cls).validate_json(path.read_bytes())
        except ValueError as error:
            raise WorkstationError("{path} is not valid. Correct or delete it.", path=path) from error
        if stored.format != FORMAT:
            raise WorkstationError("{path} is from a newer version of the program.", path=path)
        return stored

    def save(self) -> None:
        if self.llm_address:
            llm.local_address(self.llm_address)
        if not 0 < self.llm_deadline_s <= 600:
            raise WorkstationError("The language model's deadline must be more than 0 and at most 600 seconds.")
        models = {model.name: model for model in manifest.installed("translator")}
        for name in (*self.others, *self.ensemble):
            if name not in models or is_paraphraser(models[name]):
                raise WorkstationError("No translator named {name!r} is installed.", name=name)
        if self.paraphraser and not (self.paraphraser in models and is_paraphraser(models[self.paraphraser])):
            raise WorkstationError("No paraphrase model named {name!r} is installed.", name=self.paraphraser)
        if self.ensemble:
            require_pytorch()
        paths.write_atomically(paths.home() / "systems.json", TypeAdapter(Choices).dump_json(self, indent=2))

    def try_llm(self) -> str:
        """What the server makes of one sentence, or why it does not answer."""
        question = llm.prompt("会议现在开始。", Direction("zh", "en"), [], [])
        try:
            answer = llm.LlmClient(self.llm_address, self.llm_model).complete(question, 40, self.llm_deadline_s)
        except WorkstationError as error:
            return str(error)
        answer = " ".join(answer.split()) or tr("(nothing usable)")
        return tr("The server answers. It translated 会议现在开始。 as: {answer}", answer=answer)


def is_paraphraser(model: manifest.Model) -> bool:
    return all(source == target for source, _, target in (pair.partition("-") for pair in model.manifest.pairs))
