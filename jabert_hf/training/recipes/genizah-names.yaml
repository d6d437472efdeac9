# The packaged tagger of people and places: adapters on the packaged encoder.
# It takes two runs. The second is taught by the first: --set corpora.genizah.teacher=runs/first/model
task: tagging
heads: [entities]
layer: hebrew
punctuation: false
types: [PER, LOC]
corpora:
  tafsir: {source: ar-tafsir}
  aqmar: {source: ar-aqmar}
  genizah: {source: ja-pgp}
  passages: {source: ja-pgp, passages: true}
validation: ja-pgp
model: {start_from: packaged, crf: true, word_loss: true, adapter_rank: 32, save_as: float16}
optimizer: {name: adamw, betas: [0.9, 0.98], weight_decay: 0.01}
phases:
  - name: broad
    steps: 600
    batch: 32
    length: 40
    learning_rate: 3.0e-3
    schedule: {warmup: 0.05}
    mix: {tafsir: 10, aqmar: 5, genizah: 55, passages: 30}
    hidden_words: 0.1
  - name: passages
    steps: 1800
    batch: 32
    length: 40
    learning_rate: 3.0e-3
    mix: {tafsir: 3, aqmar: 3, genizah: 6, passages: 88}
    hidden_words: 0.2
