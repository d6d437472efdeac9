"""The page, with a tab for each task."""

import gradio as gr

from jabert_hf.restoration.restorer import Restorer
from jabert_hf.web.pointing import pointing_tab
from jabert_hf.web.restoring import restoring_tab
from jabert_hf.web.tagging import tagging_tab

TITLE = "Restore, point and tag Judeo-Arabic text"


def build_page(restorer: Restorer) -> gr.Blocks:
    # Uploads are deleted within the hour.
    with gr.Blocks(title=TITLE, analytics_enabled=False, delete_cache=(1800, 1800)) as page:
        gr.HTML(f"<h1>{TITLE}</h1>")
        with gr.Tab("Restoration"):
            restoring_tab(restorer)
        with gr.Tab("Pointing"):
            pointing_tab()
        with gr.Tab("Tagging"):
            tagging_tab()
    return page
