# A hunt in eight shards. Afterwards, `hustings report` on the volume merges them.
apiVersion: batch/v1
kind: Job
metadata:
  name: hunt
spec:
  completionMode: Indexed
  completions: 8
  parallelism: 8
  backoffLimitPerIndex: 0 # a shard that finds a bug fails, and the others go on
  template:
    spec:
      restartPolicy: Never
      hostUsers: false # which an unmasked /proc requires
      containers:
        - name: hunt
          image: my-hustings # yours: Java, util-linux, iproute2, the CLI archive, your server and its scenario
          command: [hustings, hunt, /scenarios/my-server.yaml]
          args: [--budget=30m, --seed=1, --shard=$(SHARD)/8, --out=/results/$(SHARD)]
          env:
            - name: SHARD
              valueFrom:
                fieldRef:
                  fieldPath: metadata.annotations['batch.kubernetes.io/job-completion-index']
          securityContext: # what nested namespaces need; it is not privileged
            seccompProfile: { type: Unconfined }
            appArmorProfile: { type: Unconfined }
            procMount: Unmasked
          resources:
            requests: { cpu: 2, memory: 3Gi }
            limits: { memory: 3Gi }
          volumeMounts:
            - { name: results, mountPath: /results }
      volumes:
        - name: results
          persistentVolumeClaim: { claimName: hunt-results }
