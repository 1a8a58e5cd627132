package catalog

var shipped []Kind
