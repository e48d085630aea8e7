import { Search, SearchX } from "lucide-react";
import { IS_LOCAL } from "../api/local.ts";
import { Badge } from "../ui/badge.tsx";
import { Tabs } from "../ui/form.tsx";
import { Highlight } from "../ui/highlight.tsx";
import { Row } from "../ui/list.tsx";
import { Page, useParameter, useTypedParameter } from "../ui/page.tsx";
import { SearchBox } from "../ui/search-box.tsx";
import { Empty, Loaded, Problems } from "../ui/states.tsx";
import { sentenceCase, withoutMarks } from "../ui/words.ts";
import { useSearch } from "./results.tsx";

export default function SearchPage() {
  const [typed, setTyped] = useTypedParameter("q");
  const [wanted, setWanted] = useParameter("kind", "all");
  const { searched, found } = useSearch(typed, 100);
  const kinds = [...new Set(found.map((one) => one.kind))].sort();
  const kind = kinds.includes(wanted) ? wanted : "all";
  const ofKind = (one: string) => found.filter((result) => one === "all" || result.kind === one);
  const tabs = ["all", ...kinds].map((value) => ({ value, label: sentenceCase(value), count: ofKind(value).length }));
  return (
    <Page
      title="Search"
      toolbar={
        <>
          <SearchBox label="Search everything" value={typed} onChange={setTyped} autoFocus />
          {kinds.length > 1 && <Tabs label="Kind" options={tabs} value={kind} onChange={setWanted} />}
        </>
      }
    >
      {typed.trim() === "" ? (
        <Empty icon={Search} title="Search the whole project">
          Type a few words to find decisions, questions, conventions,{" "}
          {IS_LOCAL ? "specs and memories" : "specs, memories and tasks"}.
        </Empty>
      ) : (
        <Loaded query={searched}>
          {({ problems }) => (
            <>
              <Problems problems={problems} />
              {ofKind(kind).map(({ kind: itsKind, href, icon, label, title, snippet = "" }) => (
                <Row key={href} href={href} isTall>
                  {icon}
                  <div className="grow">
                    <p className="row-title">
                      <span className="id">{label}</span> <Highlight text={title} words={[typed]} />
                    </p>
                    <p className="muted clamp">
                      <Highlight text={withoutMarks(snippet)} words={[typed]} />
                    </p>
                  </div>
                  <span className="wide-only">
                    <Badge>{sentenceCase(itsKind)}</Badge>
                  </span>
                </Row>
              ))}
              {found.length === 0 && (
                <Empty icon={SearchX} title="Nothing matches">
                  Try other words, or check another project.
                </Empty>
              )}
            </>
          )}
        </Loaded>
      )}
    </Page>
  );
}
