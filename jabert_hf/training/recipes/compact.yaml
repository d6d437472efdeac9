# The packaged model's first run: a small ModernBERT that two CPU cores can train. `round` and `finish` follow.
corpora:
  pgp: {source: ja-pgp, tokenizer_weight: 2}
  fjms: {source: ja-fjms, tokenizer_weight: 2}
  scripture: {source: ja-rabbinic, where: {category: [Tanach, Mishnah]}, tokenizer_weight: 2}
  talmud: {source: ja-rabbinic, where: {category: [Talmud, Targum]}, tokenizer_weight: 0.2}
  openiti: {source: ja-openiti, spelling_noise: 0.5, tokenizer_weight: 0.05}
validation: [ja-pgp, ja-fjms]
tokenizer: {style: skeleton, size: 40960}
model:
  architecture: modernbert
  config:
    hidden_size: 256
    num_hidden_layers: 4
    num_attention_heads: 4
    intermediate_size: 512
    attention_bias: true
    # Every layer sees 32 tokens to each side, so a long document looks as the training rows did.
    layer_types: [sliding_attention, sliding_attention, sliding_attention, sliding_attention]
    local_attention: 64
    max_position_embeddings: 2048
  count_embeddings: true
  neighbour_heads: true
  spelling_features: 12288
  save_as: float16
optimizer: {name: muon, betas: [0.9, 0.98], epsilon: 1.0e-8, weight_decay: 0.1}
phases:
  - name: broad
    steps: 3000
    batch: 128
    length: 64
    learning_rate: 2.2e-3
    schedule: {warmup: 60, decay: none}
    mix: {pgp: 22, fjms: 55, scripture: 8, talmud: 3, openiti: 12}
    masking: {rate: 0.32, whole_words: true, runs: 0.05, partial: 0.3, random: 0.03, kept: 0.03}
    segments:
      - {share: 0.25, tokens: [6, 16]}
      - {share: 0.3, tokens: [16, 40]}
    sampled_softmax: 3584
  - name: authentic
    steps: 6000
    batch: 128
    length: 64
    learning_rate: 2.2e-3
    schedule: {decay: linear}
    mix: {pgp: 24, fjms: 63, scripture: 9, talmud: 2, openiti: 2}
    masking: {rate: 0.25, whole_words: true, runs: 0.05, partial: 0.3, random: 0.02, kept: 0.02}
    segments:
      - {share: 0.4, tokens: [6, 16]}
      - {share: 0.25, tokens: [16, 40]}
    sampled_softmax: 4096
machine: {compile: true, save_every: 250}
