process COHORT {
    label 'process_low'
    label 'publishes'
    container "${task.ext.registry}/rnasift-base:${workflow.manifest.version}"
    conda "${moduleDir}/environment.yml"

    input:
    tuple path(parts, stageAs: 'parts/??????'), path(overviews, stageAs: 'overviews/??????')
    stdin
    val code

    output:
    path 'results/cohort.tsv', emit: table, optional: true
    path 'results/multiqc/content', emit: content, optional: true
    path 'results/pipeline_info/run.json', emit: run, optional: true
    path 'replaced.json', emit: replaced, optional: true
    path 'refusal.txt', emit: refusal, optional: true

    script:
    """
    join_cohort.py --cpus ${task.cpus} --parts parts --overviews overviews --outdir results
    """

    stub:
    """
    mkdir -p results/multiqc/content results/pipeline_info
    touch results/cohort.tsv
    echo '{"samples": [], "notes": []}' > results/pipeline_info/run.json
    echo '["pipeline_info/run.json"]' > replaced.json
    """
}
