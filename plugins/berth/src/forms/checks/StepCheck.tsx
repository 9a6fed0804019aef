import { useState } from 'react';
import { Gate, Problems } from './Problems';
import { CheckProps, useFormRequests } from './useFormRequests';

/** Checks the fields of its step with the action's own schema. It speaks up once the user tries to go on. */
export function StepCheck(field: CheckProps) {
  const { requests, stepFields, label } = useFormRequests(field);
  const [hasTried, setTried] = useState(false);
  const problems = requests
    .flatMap(request => request.problems)
    .filter(problem => {
      const [name] = problem.split(/\W/);
      return name in stepFields || `${name}Text` in stepFields;
    })
    .map(label);
  return (
    <Gate reason={problems[0]} onRefuse={() => setTried(true)}>
      {hasTried && problems.length > 0 && (
        <Problems problems={problems} on="step" />
      )}
    </Gate>
  );
}
