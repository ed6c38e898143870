"""The BiLSTM-CRF and the language model. TensorFlow trains them, and numpy runs them."""
