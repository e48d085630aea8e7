import { Pin, Plus, SearchX } from "lucide-react";
import { useState } from "react";
import { useParams } from "wouter";
import { MEMORY_TYPES } from "../../src/record/memories/choices.ts";
import { useSession } from "../api/session.ts";
import { ON_RECORD, useTool } from "../api/tools.ts";
import { KeptInGit } from "../decisions/kept-in-git.tsx";
import { Badge } from "../ui/badge.tsx";
import { Action } from "../ui/button.tsx";
import { Checkbox, Select, useSettled } from "../ui/form.tsx";
import { Highlight } from "../ui/highlight.tsx";
import { EndOfList, Row } from "../ui/list.tsx";
import { Page, useParameter, useTypedParameter } from "../ui/page.tsx";
import { SearchBox } from "../ui/search-box.tsx";
import { Empty, Loaded, Problems } from "../ui/states.tsx";
import { Time } from "../ui/time.tsx";
import { sentenceCase, withoutMarks } from "../ui/words.ts";
import { EntryDetail } from "./entry-detail.tsx";
import { EntryForm } from "./entry-form.tsx";
import { type AnyEntry, KINDS, type Noun, scopeName } from "./kinds.ts";

const PAGE_SIZE = 50;
const FIRST_STEPS = {
  memory: "Agents save what they find out as they work: a fix, a quirk, a preference. You can save one here too.",
  convention: "A convention is a rule that every agent session is briefed with. Write the first one here.",
};

interface Filters {
  noun: Noun;
  query: string;
  type: string;
  withArchived: boolean;
}

export const MemoriesPage = () => <EntriesPage noun="memory" />;
export const ConventionsPage = () => <EntriesPage noun="convention" />;

function EntriesPage({ noun }: { noun: Noun }) {
  const { id } = useParams();
  return id ? <EntryDetail key={id} noun={noun} id={id} parent={KINDS[noun]} /> : <EntryList noun={noun} />;
}

function EntryList({ noun }: { noun: Noun }) {
  const { can } = useSession();
  const [typed, setTyped] = useTypedParameter("q");
  const [type, setType] = useParameter("type");
  const [archived, setArchived] = useParameter("archived");
  const [isAdding, setAdding] = useState(false);
  const { title } = KINDS[noun];
  const filters = { noun, query: useSettled(typed.trim()), type, withArchived: archived !== "" };
  return (
    <Page
      title={title}
      actions={
        can(`store_${noun}`) && <Action title={`New ${noun}`} keys="c" icon={Plus} run={() => setAdding(true)} />
      }
      toolbar={
        <>
          <SearchBox label={`Search ${title.toLowerCase()}`} value={typed} onChange={setTyped} />
          {noun === "memory" && (
            <Select
              className="compact"
              aria-label="Type"
              options={MEMORY_TYPES}
              none="All types"
              value={type}
              onChange={(event) => setType(event.target.value)}
            />
          )}
          <Checkbox
            label="Archived too"
            checked={archived !== ""}
            onChange={(event) => setArchived(event.target.checked ? "1" : "")}
          />
        </>
      }
    >
      <KeptInGit of="record" isPadded />
      <Entries {...filters} offset={0} />
      {isAdding && <EntryForm noun={noun} onClose={() => setAdding(false)} />}
    </Page>
  );
}

/** One page of entries, followed by the next once the reader comes near. */
function Entries({ offset, ...filters }: Filters & { offset: number }) {
  const { noun, query, type, withArchived } = filters;
  const [wantsMore, setWantsMore] = useState(false);
  const common = { include_archived: withArchived, limit: PAGE_SIZE };
  const ofType = { ...common, type: type || undefined };
  const listed = useTool(
    noun === "convention" ? "list_conventions" : query ? "search_memories" : "list_memories",
    noun === "convention" ? { ...common, query, offset } : query ? { ...ofType, query } : { ...ofType, offset },
    { ...ON_RECORD, keepPrevious: true },
  );
  const { href, icon: Icon, title } = KINDS[noun];
  return (
    <Loaded query={listed}>
      {(result) => {
        const entries: AnyEntry[] = "memories" in result ? result.memories : result.conventions;
        const hasMore = "total" in result && result.total > offset + PAGE_SIZE;
        if (entries.length === 0 && offset === 0 && !result.problems) {
          return query || type ? (
            <Empty icon={SearchX} title={`No ${noun} matches`}>
              Try other words, or fewer filters.
            </Empty>
          ) : (
            <Empty icon={Icon} title={`No ${title.toLowerCase()} yet`}>
              {FIRST_STEPS[noun]}
            </Empty>
          );
        }
        return (
          <>
            {offset === 0 && <Problems problems={result.problems} />}
            {entries.map((entry) => (
              <Row key={entry.id} href={`${href}/${entry.id}`} isTall>
                {entry.pinned ? <Pin data-tone="amber" role="img" aria-label="Pinned" /> : <Icon data-tone="grey" />}
                <div className="grow">
                  <p className="row-title">
                    <Highlight text={entry.title} words={[query]} />
                  </p>
                  <p className="muted truncate">{withoutMarks(entry.content)}</p>
                </div>
                {entry.archived_at && <Badge tone="grey">Archived</Badge>}
                <span className="inline wide-only">
                  {entry.scope !== "project" && <Badge tone="purple">{scopeName(entry.scope)}</Badge>}
                  {(entry.type ?? entry.category) && <Badge>{sentenceCase(entry.type ?? entry.category ?? "")}</Badge>}
                  <span className="date-column">
                    <Time value={entry.updated_at ?? entry.created_at} />
                  </span>
                </span>
              </Row>
            ))}
            {hasMore &&
              (wantsMore ? (
                <Entries {...filters} offset={offset + PAGE_SIZE} />
              ) : (
                <EndOfList onReach={() => setWantsMore(true)} />
              ))}
          </>
        );
      }}
    </Loaded>
  );
}
