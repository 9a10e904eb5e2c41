"""The mutating and the validating webhook of every kind that has them."""

from .configuration import Service, webhook_configurations
from .server import WebhookServer, WebhookServerError

__all__ = ["Service", "WebhookServer", "WebhookServerError", "webhook_configurations"]
