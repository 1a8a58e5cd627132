LayerVersion: its calls name it by the layer and a number, and the object knows it by its ARN
