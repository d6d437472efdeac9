"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

Data = Annotated[Path, Option(help="The folder of the built datasets. Missing ones are built there.")]
Model = Annotated[str | None, Option(help="A masked language model: folder or Hub id. By default, the packaged one.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Index = Annotated[
    Path | None, Option(help="The folder of the index. By default JABERT_INDEX, or your application data.")
]
NoIndex = Annotated[bool, Option("--no-index", help="Use the model alone, even if there is an index.")]
