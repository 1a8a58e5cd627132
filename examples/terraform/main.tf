terraform {
  required_providers {
    kubernetes = {
      source  = "hashicorp/kubernetes"
      version = "~> 3.1"
    }
  }
}

# The cluster is the one in KUBE_CONFIG_PATH.
provider "kubernetes" {}

variable "namespace" {
  type    = string
  default = "default"
}

variable "visibility_timeout" {
  type    = number
  default = 60
}

resource "kubernetes_manifest" "queue" {
  manifest = {
    apiVersion = "sqs.services.k8s.aws/v1alpha1"
    kind       = "Queue"
    metadata = {
      name      = "orders"
      namespace = var.namespace
    }
    spec = {
      queueName         = "orders"
      visibilityTimeout = var.visibility_timeout
      tags              = { team = "checkout" }
    }
  }

  wait {
    condition {
      type   = "Ready"
      status = "True"
    }
  }
}

# kubernetes_manifest leaves status out, so it is read separately.
data "kubernetes_resource" "queue" {
  api_version = kubernetes_manifest.queue.manifest.apiVersion
  kind        = kubernetes_manifest.queue.manifest.kind
  metadata {
    name      = kubernetes_manifest.queue.manifest.metadata.name
    namespace = var.namespace
  }
}

output "queue_url" {
  value = data.kubernetes_resource.queue.object.status.queueURL
}
