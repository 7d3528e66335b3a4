"""A page, as the query API of any Wikimedia site describes it."""

from datetime import datetime

from pydantic import AliasPath, BaseModel, Field

from domain.language import Language
from domain.place import Point


class Coordinates(BaseModel):
    lat: float
    lon: float


class Thumbnail(BaseModel):
    source: str
    height: int = 0


class Terms(BaseModel):
    label: list[str] = []
    description: list[str] = []


class Link(BaseModel):
    title: str
    lang: str = ""


class Revision(BaseModel):
    timestamp: datetime | None = None
    content: str = Field("", validation_alias=AliasPath("slots", "main", "content"))


class Properties(BaseModel):
    wikibase_item: str = ""
    sitelinks: int = Field(0, alias="wb-sitelinks")


class Page(BaseModel):
    title: str
    index: int = 0
    description: str = ""
    extract: str = ""
    coordinates: list[Coordinates] = []
    thumbnail: Thumbnail | None = None
    pageimage: str = ""
    pageprops: Properties = Field(default_factory=Properties.model_construct)
    terms: Terms = Terms()
    entityterms: Terms = Terms()
    varianttitles: dict[str, str] = {}
    links: list[Link] = []
    langlinks: list[Link] = []
    revisions: list[Revision] = []
    missing: bool = False
    invalid: bool = False

    @property
    def point(self) -> Point | None:
        return next((Point(each.lat, each.lon) for each in self.coordinates), None)

    @property
    def wikitext(self) -> str:
        return self.revisions[0].content if self.revisions else ""

    def title_in(self, language: Language) -> str:
        return self.varianttitles.get(language.lower(), self.title)
