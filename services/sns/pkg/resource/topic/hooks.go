package topic

import "github.com/ackord/ackord/services/sns/internal/delivery"

var sameDelivery = delivery.Same
