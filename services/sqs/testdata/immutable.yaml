Queue:
  spec.fifoQueue: The create and the update share one list of attributes, and SQS takes this one only at creation.
