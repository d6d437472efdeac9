"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Text = Annotated[str, Argument(metavar="TEXT|FILE|FOLDER|-", help="Text, or .txt, .docx, PGP HTML or ALTO.")]
Data = Annotated[Path, Option(help="The folder of the built datasets. Missing ones are built there.")]
Model = Annotated[str | None, Option(help="A masked language model: folder or Hub id. By default, the packaged one.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Index = Annotated[
    Path | None, Option(help="The folder of the index. By default JABERT_INDEX, or your application data.")
]
NoIndex = Annotated[bool, Option("--no-index", help="Use the model alone, even if there is an index.")]
Models = Annotated[
    list[str] | None,
    Option("--model", help="A folder, a Hub id, or 'packaged', the default. Repeat it to compare."),
]
Report = Annotated[Path | None, Option(metavar="DIR", help="Also write a page with plots to this folder.")]
NoBaselines = Annotated[bool, Option("--no-baselines", help="Skip the baselines, which need the training corpora.")]
Save = Annotated[bool, Option("--save", help="Keep the scores in the model's folder, for its card.")]
