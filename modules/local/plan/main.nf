process PLAN {
    label 'process_single'
    container "${task.ext.registry}/rnasift-score:${workflow.manifest.version}"
    conda "${moduleDir}/environment.yml"

    input:
    stdin
    path files, stageAs: 'file_?'
    path models, stageAs: 'models/*'
    val code

    output:
    path 'plan.json', emit: plan, optional: true
    path 'refusal.txt', emit: refusal, optional: true

    script:
    """
    plan_run.py --cpus ${task.cpus} --models models --out plan.json
    """

    stub:
    def both = '{"circrna": [], "ptrna": []}'
    """
    echo '{"samples": [], "claims": [], "replaced": ["pipeline_info/run.json"], "families": ${both}, "classifiers": ${both}}' > plan.json
    """
}
