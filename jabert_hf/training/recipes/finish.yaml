# The packaged model's last run: from the mean of the last rounds, gently, and with fewer masks.
corpora:
  pgp: {source: ja-pgp}
  fjms: {source: ja-fjms}
  scripture: {source: ja-rabbinic, where: {category: [Tanach, Mishnah]}}
  talmud: {source: ja-rabbinic, where: {category: [Talmud, Targum]}}
  openiti: {source: ja-openiti, spelling_noise: 0.5}
validation: [ja-pgp, ja-fjms]
model: {start_from: packaged, spelling_features: 12288, save_as: float16}
optimizer: {name: muon, betas: [0.9, 0.98], epsilon: 1.0e-8, weight_decay: 0.15, embedding_decay: 0.3, embedding_rate: 0.12}
phases:
  - name: finish
    steps: 300
    batch: 128
    length: 64
    learning_rate: 1.2e-4
    schedule: {warmup: 30, decay: linear}
    mix: {pgp: 22, fjms: 52, scripture: 6, talmud: 2, openiti: 12}
    masking: {rate: 0.2, whole_words: true, runs: 0.05, partial: 0.3, random: 0.02, kept: 0.02}
    segments:
      - {share: 0.4, tokens: [6, 16]}
      - {share: 0.25, tokens: [16, 40]}
    sampled_softmax: 8192
machine: {compile: true, save_every: 250}
