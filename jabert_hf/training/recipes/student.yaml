# The packaged model goes on, and learns from what `teacher` trained. For one GPU.
# Swapped words make new text, on which only the teacher can say what is likely.
corpora:
  pgp: {source: ja-pgp}
  fjms: {source: ja-fjms}
  scripture: {source: ja-rabbinic, where: {category: [Tanach, Mishnah]}}
  talmud: {source: ja-rabbinic, where: {category: [Talmud, Targum]}}
  openiti: {source: ja-openiti, spelling_noise: 0.5, most_like: {corpus: pgp, share: 0.4}}
validation: [ja-pgp, ja-fjms]
model: {start_from: packaged, spelling_features: 12288, save_as: float16}
distillation: {teachers: [runs/teacher/model], weight: 0.8}
optimizer: {name: muon, betas: [0.9, 0.98], epsilon: 1.0e-8, weight_decay: 0.1, embedding_rate: 0.12}
phases:
  - name: steady
    steps: 12000
    batch: 512
    length: 64
    learning_rate: 2.0e-3
    schedule: {warmup: 100, decay: none}
    mix: &mix {pgp: 30, fjms: 48, scripture: 7, talmud: 2, openiti: 13}
    masking: &masking {rate: 0.3, whole_words: true, runs: 0.05, partial: 0.3, random: 0.02, kept: 0.02, swapped: 0.05}
    segments: &segments
      - {share: 0.35, tokens: [6, 16]}
      - {share: 0.25, tokens: [16, 40]}
  - name: cooldown
    steps: 2000
    batch: 512
    length: 64
    learning_rate: 2.0e-3
    schedule: {decay: linear}
    mix: *mix
    masking: *masking
    segments: *segments
machine: {micro_batch_tokens: 32768, log_every: 200, save_every: 2000, measure_every: 2000}
