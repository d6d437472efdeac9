# A large model for one GPU, to be distilled into the packaged size by `student`.
# It reads the authentic text dozens of times, hence the dropout and the strong decay.
corpora:
  pgp: {source: ja-pgp}
  fjms: {source: ja-fjms}
  scripture: {source: ja-rabbinic, where: {category: [Tanach, Mishnah]}}
  talmud: {source: ja-rabbinic, where: {category: [Talmud, Targum]}}
  openiti: {source: ja-openiti, spelling_noise: 0.5, most_like: {corpus: pgp, share: 0.4}}
validation: [ja-pgp, ja-fjms]
tokenizer_from: packaged
model:
  architecture: modernbert
  config:
    hidden_size: 512
    num_hidden_layers: 10
    num_attention_heads: 8
    intermediate_size: 1024
    attention_bias: true
    layer_types: [&all full_attention, *all, *all, *all, *all, *all, *all, *all, *all, *all]
    max_position_embeddings: 2048
    embedding_dropout: 0.1
    mlp_dropout: 0.1
  count_embeddings: true
  neighbour_heads: true
  spelling_features: 12288
  save_as: float16
optimizer: {name: muon, betas: [0.9, 0.98], epsilon: 1.0e-8, weight_decay: 0.4, embedding_decay: 0.5, embedding_rate: 0.3}
phases:
  # Longer than a short lease allows: end it with --cool-down.
  - name: steady
    steps: 20000
    batch: 512
    length: 64
    learning_rate: 1.5e-3
    schedule: {warmup: 200, decay: none}
    mix: {pgp: 18, fjms: 37, scripture: 6, talmud: 4, openiti: 35}
    masking: {rate: 0.38, whole_words: true, runs: 0.05, partial: 0.3, random: 0.03, kept: 0.03}
    segments: &segments
      - {share: 0.35, tokens: [6, 16]}
      - {share: 0.25, tokens: [16, 40]}
  - name: cooldown
    steps: 2000
    batch: 512
    length: 64
    learning_rate: 1.5e-3
    schedule: {decay: linear}
    mix: {pgp: 28, fjms: 50, scripture: 7, talmud: 2, openiti: 13}
    masking: {rate: 0.22, whole_words: true, runs: 0.05, partial: 0.3, random: 0.02, kept: 0.02}
    segments: *segments
machine: {micro_batch_tokens: 32768, log_every: 200, save_every: 2000, measure_every: 2000}
