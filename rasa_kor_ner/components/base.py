"""What all components share: option checks, the training fingerprint, saving and loading."""

import gc
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.exceptions import InvalidConfigException

from rasa_kor_ner.components.options import Option
from rasa_kor_ner.errors import KorNerError, suggest
from rasa_kor_ner.storage import Bundle, file_digest, source_digest
from rasa_kor_ner.text.kiwi import model_version

MODEL_FILE = "model.npz"
# Rasa adds the first when it fine-tunes, and the second when it takes a component from its cache.
_INJECTED_BY_RASA = {"finetuning_epoch_fraction", "output"}

# Rasa and TensorFlow have just made a million objects that live as long as the process. Every full collection would
# visit them all, during training, in the middle of a parse and at exit.
gc.freeze()


class Component(GraphComponent):
    """A trainable component. Subclasses list `options`, call `save` in `train`, and implement `restore`."""

    options: ClassVar[dict[str, Option]] = {}

    def __init__(
        self, config: dict[str, Any], storage: ModelStorage, resource: Resource, context: ExecutionContext
    ) -> None:
        self.config = {**self.get_default_config(), **config}
        self.check_options(self.config)
        self.context = context
        self.model_digest = ""
        self._storage = storage
        self._resource = resource

    @classmethod
    def get_default_config(cls) -> dict[str, Any]:
        return {name: option.default for name, option in cls.options.items()}

    @classmethod
    def create(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> GraphComponent:
        return cls(config, model_storage, resource, execution_context)

    @classmethod
    def load(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
        **kwargs: Any,
    ) -> GraphComponent:
        component = cls(config, model_storage, resource, execution_context)
        with cls.blamed(), model_storage.read_from(resource) as folder:
            component.restore(Bundle.load(folder / MODEL_FILE, cls.__name__))
            component.model_digest = file_digest([folder / MODEL_FILE])
        return component

    def restore(self, bundle: Bundle) -> None:
        """Take back what `train` gave to `save`."""
        raise NotImplementedError

    def save(self, bundle: Bundle) -> Resource:
        with self._storage.write_to(self._resource) as folder:
            # Rasa's own gzip, at its slowest level, passes quickly over what is compressed already.
            bundle.save(folder / MODEL_FILE, type(self).__name__, compress=True)
        return self._resource

    @classmethod
    def fingerprint_addon(cls, config: dict[str, Any]) -> str:
        """Cover what Rasa's cache key misses: external files, our code and the Kiwi model."""
        cls.check_options(config)
        digests = [source_digest(), model_version()]
        for name, option in cls.options.items():
            if config.get(name) is not None:
                with cls.blamed(name):
                    digests.append(file_digest(option.files(config[name])))
        return " ".join(digests)

    @classmethod
    def check_options(cls, config: dict[str, Any]) -> None:
        for name, value in config.items():
            if name in _INJECTED_BY_RASA:
                continue
            option = cls.options.get(name)
            if option is None:
                raise InvalidConfigException(
                    f"{cls.__name__} has no option '{name}' (set to {value!r}). {suggest(str(name), cls.options)}"
                )
            if value != option.default and (value is None or not option.accepts(value)):
                raise InvalidConfigException(
                    f"{cls.__name__}, option '{name}': {value!r} cannot be used. It must be {option.expected}."
                )

    @classmethod
    @contextmanager
    def blamed(cls, option: str | None = None) -> Iterator[None]:
        """Pass the core's errors to the user, whom Rasa shows only its own exceptions."""
        try:
            yield
        except KorNerError as error:
            place = f"{cls.__name__}, option '{option}'" if option else cls.__name__
            raise InvalidConfigException(f"{place}: {error}") from None

    @classmethod
    def warn(cls, message: str) -> None:
        warnings.warn(f"{cls.__name__}: {message}", UserWarning, stacklevel=2)
