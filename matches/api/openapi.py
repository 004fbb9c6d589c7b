"""What the OpenAPI schema says beyond the routes' own signatures."""

from collections.abc import Callable
from typing import Any, TypeVar

from ninja import NinjaAPI, Router
from ninja.openapi.docs import Swagger
from ninja.openapi.schema import OpenAPISchema

from matches.api.schemas import Refused

View = TypeVar("View", bound=Callable[..., Any])

DESCRIPTION = """
Create or join a table, then send one move a round with `?wait=`. No account is needed: a seat acts
with the token that came with it. A refusal is `{"error": {"code", "message"}}`.
"""

TOKEN_REQUIRED: dict[str, Any] = {"security": [{"bearer": []}]}
TOKEN_OPTIONAL: dict[str, Any] = {"security": [{"bearer": []}, {}]}
BODY_OPTIONAL: dict[str, Any] = {"requestBody": {"required": False}}
REPEATABLE: dict[str, Any] = {
    "parameters": [
        {
            "name": "Idempotency-Key",
            "in": "header",
            "description": "A repeat with the same key gets the same seat and a working token.",
            "schema": {"type": "string", "minLength": 16, "maxLength": 255},
        }
    ]
}


def answers(status: int, shape: Any, *refusals: int) -> dict[int, Any]:
    """A route's answer, its own refusals, and those that any route may give."""
    return {status: shape} | dict.fromkeys(sorted({*refusals, 400, 404, 413, 429, 503}), Refused)


class SiteSwagger(Swagger):
    template = "matches/api_docs.html"
    # The validator is on another origin, and deep links nest a link in each button.
    default_settings: dict[str, Any] = {
        "validatorUrl": None,
        "deepLinking": False,
        "defaultModelsExpandDepth": -1,
    }


class Routes(Router):
    def get(self, path: str, **options: Any) -> Callable[[View], View]:
        """A route that answers GET answers HEAD too, as Django's own views do."""

        def register(view: View) -> View:
            self.api_operation(["HEAD"], path, **options | {"include_in_schema": False})(view)
            return self.api_operation(["GET"], path, **options)(view)

        return register


class DocumentedAPI(NinjaAPI):
    """Declares the bearer scheme. Ninja's own auth would check a token before the match."""

    def get_openapi_schema(self, **kwargs: Any) -> OpenAPISchema:
        schema = super().get_openapi_schema(**kwargs)
        schema["components"]["securitySchemes"] = {"bearer": {"type": "http", "scheme": "bearer"}}
        return schema
