import { Check } from "lucide-react";
import { useState } from "react";
import { useSession } from "../api/session.ts";
import { report, useWrite } from "../api/tools.ts";
import { Action } from "../ui/button.tsx";
import { FormDialog } from "../ui/dialog.tsx";
import { Field, Textarea } from "../ui/form.tsx";
import { toast } from "../ui/toast.tsx";

interface VerdictProps {
  id: string;
  name: string;
  /** Of the text on screen, which is the only one that may be approved. */
  revision: string;
  /** It no longer waits. A reason that is being typed stays all the same. */
  isSettled: boolean;
  /** It can only be rejected. */
  isOvertaken?: boolean;
  onEdit(): void;
}

/** What a person can do with a proposal in the record. */
export function Verdict({ id, name, revision, isSettled, isOvertaken, onEdit }: VerdictProps) {
  const { can } = useSession();
  const write = useWrite();
  if (!can("approve")) return null;
  const tell = ({ assessment }: { assessment: string }): void => toast(assessment.replace(id, name));
  return (
    <>
      {!isSettled && !isOvertaken && <Action title="Edit" keys="e" variant="quiet" run={onEdit} />}
      <VerdictActions
        isSettled={isSettled}
        title="Reject this proposal"
        hint="Whoever proposes this again is shown it."
        approve={isOvertaken ? undefined : () => write("approve", { decision: id, revision }).then(tell)}
        reject={(reason) => write("reject", { decision: id, reason }).then(tell)}
      />
    </>
  );
}

interface Rejection {
  title: string;
  /** Below the field for the reason. */
  hint: string;
  reject(reason: string | undefined): Promise<unknown>;
}

export function VerdictActions({
  approve,
  isSettled,
  ...rejection
}: Rejection & { isSettled?: boolean; approve?(): Promise<unknown> }) {
  const [isRejecting, setRejecting] = useState(false);
  return (
    <>
      {!isSettled && (
        <>
          <Action title="Reject" keys="r" run={() => setRejecting(true)} />
          {approve && <Action title="Approve" keys="a" variant="primary" icon={Check} run={() => report(approve())} />}
        </>
      )}
      {isRejecting && <RejectDialog {...rejection} submit="Reject" onClose={() => setRejecting(false)} />}
    </>
  );
}

export function RejectDialog({ hint, reject, ...dialog }: Rejection & { submit: string; onClose(): void }) {
  return (
    <FormDialog {...dialog} isDangerous onSubmit={({ optional }) => reject(optional("reason"))}>
      <Field label="Reason" hint={hint}>
        <Textarea name="reason" maxLength={2000} />
      </Field>
    </FormDialog>
  );
}
