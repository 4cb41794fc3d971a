"""The perceptron, its voted and averaged forms, and the support vector machine."""
